package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;

/** An event about one booking. The booking is its key, so each subscriber sees a booking's story in order. */
public interface BookingEvent extends DomainEvent {
    UUID bookingId();

    String tenantId();
}
