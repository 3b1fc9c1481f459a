package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

/**
 * Money has arrived.
 *
 * @param amount what the provider took
 * @param expected what we asked for
 */
@EventTopic(name = "payment.captured", producer = "payments", description = "The provider has taken the booker's money")
public record PaymentCaptured(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        Provider provider,
        @Reference String intentId,
        Money amount,
        Money expected)
        implements BookingEvent {

    /** The money is real all the same, but it does not pay for the booking. */
    public boolean isMismatched() {
        return !amount.equals(expected);
    }
}
