package no.hendelse.catalog;

import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/** The billing is null unless the booking is to be invoiced. */
@EventTopic(name = "booking.created", producer = "bookings", description = "A booking exists, and awaits approval")
public record BookingCreated(
        @Key(ofPerson = true) UUID bookingId,
        @Tenant String tenantId,
        String resourceId,
        @Personal String email,
        Instant start,
        Instant end,
        Money price,
        @Nullable Billing billing)
        implements BookingEvent {}
