package no.hendelse.invoicing;

import java.time.LocalDate;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import no.hendelse.catalog.CheckDigits;
import no.hendelse.catalog.Money;

/**
 * One payment in a bank's file.
 *
 * @param amount negative if it went out of the account
 * @param kid empty if the payer gave none, or several
 * @param reference the bank's own, which may be empty or repeated
 * @param message what else the payer has written, which may name invoices. It is not stored, since it may name people too
 */
record Transfer(String account, Money amount, LocalDate day, String kid, String reference, String message, Mark mark) {
    private static final Pattern NUMBER = Pattern.compile("[1-9]\\d*");
    private static final int MOST_NUMBERS = 20;

    /** What the file itself has against the payment. */
    enum Mark {
        NONE,
        REVERSAL,
        /** It is in a part of the file that repeats an earlier part. */
        REPEAT
    }

    /** Banks pad a KID with spaces or zeros, and none of ours begins with a zero. */
    Transfer {
        kid = CheckDigits.ungrouped(kid).replaceFirst("^0+", "");
    }

    Transfer repeated() {
        return new Transfer(account, amount, day, kid, reference, message, Mark.REPEAT);
    }

    /** Those that may be an invoice's number or KID. */
    List<String> numbers() {
        return NUMBER.matcher(kid + " " + message)
                .results()
                .map(MatchResult::group)
                .distinct()
                .limit(MOST_NUMBERS)
                .toList();
    }
}
