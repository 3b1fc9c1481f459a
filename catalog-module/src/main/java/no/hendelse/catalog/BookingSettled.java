package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

/**
 * A booking's invoice has been paid, or is no longer paid.
 *
 * @param paid false if the bank has taken a payment back
 * @param sequence rises with each such change of the invoice, so that an event which comes again can be told from a new one
 */
@EventTopic(
        name = "invoice.booking.settled",
        producer = "invoicing",
        description = "A booking's invoice has been paid, or a payment of it reversed")
public record BookingSettled(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID invoiceId,
        boolean paid,
        int sequence) implements BookingEvent {}
