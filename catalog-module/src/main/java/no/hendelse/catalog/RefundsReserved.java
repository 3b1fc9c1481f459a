package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

/**
 * A change in how much of the tenant's money is promised to the booker.
 *
 * @param amount all of the payment's refunds that have been accepted, and have neither gone through nor failed
 * @param sequence counts these events of the payment from 1, so that an old one that comes again can be told from a new one
 */
@EventTopic(
        name = "payment.refund.reserved",
        producer = "payments",
        description = "This much of a payment is on its way back, and must not be paid out")
public record RefundsReserved(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        Money amount,
        int sequence) implements BookingEvent {}
