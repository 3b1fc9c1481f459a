package no.hendelse.payments;

import java.time.Instant;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import tools.jackson.databind.JsonNode;

/**
 * One movement on our balance at a provider.
 *
 * @param id the same each time that it is read, and no other line's
 * @param type the provider's word for it
 * @param amount by how much the balance has risen, before the fee
 * @param subject the intent or reference that it is about, or else its own id
 * @param original the amount in the currency that the booker paid in
 * @param source the provider's JSON, for its own {@link BalanceReport}
 */
record BalanceLine(
        Provider provider,
        String id,
        Kind kind,
        String type,
        Instant at,
        Money amount,
        Money fee,
        String subject,
        Money original,
        JsonNode source) {

    enum Kind {
        /** A capture, a refund or a dispute, which is booked through its payment. */
        PAYMENT,
        FEE,
        SETTLEMENT,
        /** The provider has moved our money between its own pockets. */
        INTERNAL,
        OTHER
    }
}
