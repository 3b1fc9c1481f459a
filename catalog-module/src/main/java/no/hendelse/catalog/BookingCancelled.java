package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;

@EventTopic(name = "booking.cancelled", producer = "bookings", description = "The booker or a case officer cancelled")
public record BookingCancelled(@Key UUID bookingId, @Tenant String tenantId) implements BookingEvent {}
