package no.hendelse.ledger;

import java.math.BigDecimal;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.http.Problem;
import org.apache.commons.csv.CSVFormat;

/** How a spreadsheet expects a CSV file. Where the decimal mark is a comma, it takes semicolons between cells. */
enum CsvDialect {
    RFC_4180(',', '.', ";"),
    DECIMAL_COMMA(';', ',', ";,");

    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@\\t\\r＝＋－＠]");

    private final char separator;
    private final char decimalMark;
    private final String otherSeparators;

    CsvDialect(char separator, char decimalMark, String otherSeparators) {
        this.separator = separator;
        this.decimalMark = decimalMark;
        this.otherSeparators = otherSeparators;
    }

    /** For a tag such as {@code nb-NO}, in any letter case and also with an underscore. */
    static CsvDialect of(String tag) {
        Locale locale = Locale.forLanguageTag(tag.replace('_', '-'));
        if (locale.getLanguage().isEmpty()
                || Stream.of(DecimalFormatSymbols.getAvailableLocales())
                        .noneMatch(known -> known.getLanguage().equals(locale.getLanguage()))) {
            throw Problem.badRequest("locale must be a language tag such as nb-NO or en-GB, not '" + tag + "'");
        }
        return DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',' ? DECIMAL_COMMA : RFC_4180;
    }

    CSVFormat format() {
        return CSVFormat.RFC4180.builder().setDelimiter(separator).get();
    }

    String number(BigDecimal number) {
        return number.toPlainString().replace('.', decimalMark);
    }

    /**
     * A spreadsheet runs a cell that starts like a formula, quoted or not. One that is set up for another separator also
     * starts a cell after each of those, and pays no heed to the quotes around it.
     */
    String text(String cell) {
        return Stream.of(cell.replaceAll("\\p{Cntrl}", " ").split("(?<=[" + otherSeparators + "])", -1))
                .map(part -> FORMULA.matcher(part.replace("\"", "")).lookingAt() ? "'" + part : part)
                .collect(Collectors.joining());
    }
}
