package no.hendelse.invoicing;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import no.hendelse.catalog.Limits;

/** Reads Nets's OCR giro format: transmissions, which hold an assignment for each account, which hold payments. Positions count from 1. */
final class OcrGiro {
    private static final int LENGTH = 80;
    private static final DateTimeFormatter DAY = new DateTimeFormatterBuilder()
            .appendPattern("ddMM")
            .appendValueReduced(ChronoField.YEAR, 2, 2, 1980)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private final List<Line> lines;
    private final List<Transfer> transfers = new ArrayList<>();
    private final StringBuilder name = new StringBuilder();
    private final Set<String> transmissions = new HashSet<>();

    /** Each payment's amount with the sign that its line has, which is what the totals add up. */
    private final List<Long> written = new ArrayList<>();

    private int next;

    private record Line(int number, String text) {
        String field(int first, int last) {
            return text.substring(first - 1, last);
        }

        long number(int first, int last, String what) {
            String digits = field(first, last);
            if (!digits.matches("\\d+")) {
                throw refusal("has no number in positions " + first + " to " + last + ", which are " + what);
            }
            return Long.parseLong(digits);
        }

        IllegalArgumentException refusal(String complaint) {
            return new IllegalArgumentException("Line " + number + " " + complaint);
        }
    }

    private OcrGiro(List<Line> lines) {
        this.lines = lines;
    }

    static BankFile read(String text) {
        // Old programs end a file with Ctrl-Z.
        List<String> all =
                text.replace('\u001a', ' ').lines().map(String::strip).toList();
        OcrGiro reader = new OcrGiro(IntStream.range(0, all.size())
                .mapToObj(i -> new Line(i + 1, all.get(i)))
                .filter(line -> !line.text().isEmpty())
                .toList());
        while (reader.next < reader.lines.size()) {
            reader.transmission();
        }
        return new BankFile(reader.name.toString(), reader.transfers);
    }

    private void transmission() {
        int firstLine = next;
        int firstTransfer = transfers.size();
        String id = take("NY000010", "the start of a transmission (NY000010)").field(9, 31);
        name.append(id);
        while (comes("NY..0020")) {
            assignment();
        }
        checkTotals(take("NY000089", "the end of the transmission (NY000089)"), firstLine, firstTransfer);
        if (!transmissions.add(id)) {
            transfers.subList(firstTransfer, transfers.size()).replaceAll(Transfer::repeated);
        }
    }

    private void assignment() {
        int firstLine = next;
        int firstTransfer = transfers.size();
        Line start = take("NY090020", "the start of an OCR giro assignment (NY090020)");
        start.number(25, 35, "the account");
        name.append(start.field(9, 24));
        while (comes("NY09..30")) {
            payment(start.field(25, 35));
        }
        checkTotals(
                take("NY090088", "a payment (NY09..30) or the end of the assignment (NY090088)"),
                firstLine,
                firstTransfer);
    }

    private void payment(String account) {
        Line first = take("NY09..30", "a payment");
        String type = first.field(5, 6);
        Line second = take(
                "NY09" + type + "31" + Pattern.quote(first.field(9, 15)),
                "the second line of the payment in line " + first.number());
        // The line with the payer's free text gets longer when the file is saved as UTF-8.
        String message = comes("NY09" + type + "32.{7}")
                ? lines.get(next++).text().substring(15).replaceFirst("0{25}$", "")
                : "";
        String sign = first.field(32, 32);
        long amount = first.number(33, 49, "the amount");
        if (!sign.matches("[0-]") || amount > Limits.MOST_MONEY) {
            throw first.refusal("has no amount in positions 32 to 49");
        }
        written.add(sign.equals("-") ? -amount : amount);
        // Types 18 and 20 reverse a card purchase, so that money goes out whatever the sign.
        boolean isReversal = type.matches("18|20");
        transfers.add(new Transfer(
                account,
                Invoice.kroner(sign.equals("-") || isReversal ? -amount : amount),
                dayOf(first),
                first.field(50, 74),
                second.field(26, 34).strip(),
                message.strip(),
                isReversal ? Transfer.Mark.REVERSAL : Transfer.Mark.NONE));
    }

    private static LocalDate dayOf(Line line) {
        try {
            return LocalDate.parse(line.field(16, 21), DAY);
        } catch (DateTimeParseException e) {
            throw line.refusal("has no date in positions 16 to 21");
        }
    }

    /** A payment with a minus counts against the sum. */
    private void checkTotals(Line end, int firstLine, int firstTransfer) {
        List<Long> own = written.subList(firstTransfer, written.size());
        long sum = own.stream().mapToLong(amount -> amount).sum();
        requireEqual(end, "payments", end.number(9, 16, "the number of payments"), own.size());
        requireEqual(end, "lines", end.number(17, 24, "the number of lines"), next - firstLine);
        requireEqual(end, "øre", end.number(25, 41, "the sum"), Math.abs(sum));
    }

    private static void requireEqual(Line end, String unit, long stated, long found) {
        if (stated != found) {
            throw end.refusal("states " + stated + " " + unit + ", but the lines that it ends have " + found);
        }
    }

    private boolean comes(String start) {
        return next < lines.size()
                && Pattern.compile(start).matcher(lines.get(next).text()).lookingAt();
    }

    private Line take(String start, String expected) {
        if (next == lines.size()) {
            throw lines.get(next - 1).refusal("is the last, and " + expected + " is missing, so the file is cut");
        }
        Line line = lines.get(next);
        if (line.text().length() != LENGTH) {
            throw line.refusal("has " + line.text().length() + " characters and not " + LENGTH
                    + ", so the file is cut or has been edited");
        }
        if (line.text().chars().anyMatch(Character::isISOControl)) {
            throw line.refusal("has a control character");
        }
        if (!comes(start)) {
            throw line.refusal("begins with " + line.field(1, 8) + ", where " + expected + " should be");
        }
        next++;
        return line;
    }
}
