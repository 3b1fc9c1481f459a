package no.hendelse.platform;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.text.DecimalFormatSymbols;
import java.util.Currency;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** How a spreadsheet expects a CSV file. Where the decimal mark is a comma, it takes semicolons between cells. */
public enum CsvDialect {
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

    /** The dialect that a request's parameter {@code locale} asks for. */
    public static CsvDialect askedIn(Query query) {
        return query.text("locale").map(CsvDialect::of).orElse(RFC_4180);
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

    /** Begins a file. Without the byte order mark, Excel reads the file in the machine's code page. */
    public CSVPrinter begin(Writer out) throws IOException {
        out.write('\uFEFF');
        return new CSVPrinter(out, format());
    }

    CSVFormat format() {
        return CSVFormat.RFC4180.builder().setDelimiter(separator).get();
    }

    /** A {@code Long} is an amount in the currency's minor unit, and any other value is text. */
    public String cell(Object value, String currency) {
        return value instanceof Long minor
                ? number(
                        BigDecimal.valueOf(minor, Currency.getInstance(currency).getDefaultFractionDigits()))
                : text((String) value);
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
