package no.hendelse.catalog;

import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/** The billing is null unless the provider is {@link Provider#INVOICE}. */
@EventTopic(name = "booking.approved", producer = "bookings", description = "A case officer approved the booking")
public record BookingApproved(
        @Key UUID bookingId,
        @Tenant String tenantId,
        String resourceId,
        Instant start,
        Instant end,
        Money price,
        Provider provider,
        @Nullable Billing billing)
        implements BookingEvent {}
