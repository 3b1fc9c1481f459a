package no.hendelse.invoicing;

import java.time.LocalDate;
import no.hendelse.catalog.CheckDigits;
import no.hendelse.catalog.Money;

/**
 * One payment in a bank's file.
 *
 * @param amount negative if it went out of the account
 * @param kid empty if the payer gave none
 * @param reference the bank's own, which may be empty or repeated
 */
record Transfer(String account, Money amount, LocalDate day, String kid, String reference, boolean isReversal) {
    /** Banks pad a KID with spaces or zeros, and none of ours begins with a zero. */
    Transfer {
        kid = CheckDigits.ungrouped(kid).replaceFirst("^0+", "");
    }
}
