package no.hendelse.ledger;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import no.hendelse.catalog.Limits;
import no.hendelse.catalog.Money;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/**
 * An entry that an operator makes by hand.
 *
 * @param bookingId with it, the entry counts with that booking's money, which matters if the booking is cancelled
 */
record Correction(
        String reason,
        String currency,
        List<Line.View> lines,
        @Nullable UUID bookingId) {

    static final String[] FIELDS = {"reason", "currency", "lines", "bookingId"};

    private static final int MOST_LINES = 100;

    static Correction read(JsonBody body) {
        String reason = body.text("reason");
        String currency = Input.currency("currency", body.text("currency"));
        List<JsonBody> given = body.objects("lines", "account", "debit", "credit");
        if (given.size() < 2 || given.size() > MOST_LINES) {
            throw Problem.badRequest("lines must have 2 to " + MOST_LINES + " items, and has " + given.size());
        }
        List<Line.View> lines = IntStream.range(0, given.size())
                .mapToObj(i -> line("lines[" + i + "]", given.get(i)))
                .toList();
        Set<String> accounts = new HashSet<>();
        for (Line.View line : lines) {
            if (!accounts.add(line.account())) {
                throw Problem.badRequest(
                        "lines has the account " + line.account() + " twice. Give its sum in one line");
            }
        }
        long debit = lines.stream().mapToLong(Line.View::debit).sum();
        long credit = lines.stream().mapToLong(Line.View::credit).sum();
        if (debit != credit) {
            throw Problem.badRequest("lines must balance, but the debits are " + debit + " and the credits " + credit);
        }
        return new Correction(
                reason,
                currency,
                lines,
                body.optionalText("bookingId")
                        .map(id -> Input.uuid("bookingId", id))
                        .orElse(null));
    }

    private static Line.View line(String name, JsonBody given) {
        long debit = given.optionalWholeNumber("debit").orElse(0L);
        long credit = given.optionalWholeNumber("credit").orElse(0L);
        if ((debit == 0) == (credit == 0)) {
            throw Problem.badRequest(name + " must have either a debit or a credit");
        }
        try {
            Limits.amount(name + (debit == 0 ? ".credit" : ".debit"), debit + credit, 1);
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(requireNonNull(e.getMessage()));
        }
        return new Line.View(AccountNames.read(name + ".account", given.text("account")), debit, credit);
    }

    static Correction of(String reason, Money amount, String debited, String credited) {
        return new Correction(
                reason,
                amount.currency(),
                List.of(new Line.View(debited, amount.minor(), 0), new Line.View(credited, 0, amount.minor())),
                null);
    }

    /** Such as {@code debit bank 4.50 NOK, credit losses 4.50 NOK}. */
    String describe() {
        return lines.stream()
                .map(line -> (line.debit() > 0 ? "debit " : "credit ") + line.account() + " "
                        + new Money(line.debit() + line.credit(), currency))
                .collect(Collectors.joining(", "));
    }
}
