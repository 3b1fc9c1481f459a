package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;

@EventTopic(name = "booking.rejected", producer = "bookings", description = "A case officer turned the booking down")
public record BookingRejected(@Key UUID bookingId, @Tenant String tenantId) implements BookingEvent {}
