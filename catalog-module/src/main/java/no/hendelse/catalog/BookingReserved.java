package no.hendelse.catalog;

import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/** The price and the billing are null unless the slot is to be invoiced. */
@EventTopic(
        name = "booking.reserved",
        producer = "bookings",
        description = "A slot is booked for a season, with no approval or payment")
public record BookingReserved(
        @Key(ofPerson = true) UUID bookingId,
        @Tenant String tenantId,
        @Reference String seasonId,
        String resourceId,
        @Personal String email,
        Instant start,
        Instant end,
        @Nullable Money price,
        @Nullable Billing billing)
        implements BookingEvent {}
