package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;

/**
 * The booker wants to pay again.
 *
 * @param attempt which of the booking's payments this is to be. The approval makes the first
 */
@EventTopic(
        name = "booking.payment_requested",
        producer = "bookings",
        description = "An approved booking needs a new payment, since its last one has ended unpaid")
public record PaymentRequested(
        @Key UUID bookingId, @Tenant String tenantId, Money price, Provider provider, int attempt)
        implements BookingEvent {}
