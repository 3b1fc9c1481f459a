package no.hendelse.catalog;

import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/**
 * The booker wants to pay again.
 *
 * @param attempt which of the booking's payments this is to be. The approval makes the first
 * @param resourceId with the start, what the booker is told that they pay for. Both are null in an event from 0.2.0
 */
@EventTopic(
        name = "booking.payment_requested",
        producer = "bookings",
        description = "An approved booking needs a new payment, since its last one has ended unpaid")
public record PaymentRequested(
        @Key UUID bookingId,
        @Tenant String tenantId,
        Money price,
        Provider provider,
        int attempt,
        @Nullable String resourceId,
        @Nullable Instant start)
        implements BookingEvent {}
