package no.hendelse.booking;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.platform.Schema;

/**
 * The use cases of bookings. Only the methods that begin a transaction are annotated: Liberty files an incident report
 * for every refusal that passes through one that joins.
 */
@ApplicationScoped
class Bookings {
    @Produces
    static final Schema SCHEMA = new Schema("booking");

    /** The exclusion constraint alone would be enough, but two inserts that wait for each other under it deadlock. */
    private static final String LOCK_RESOURCE = "select pg_advisory_xact_lock(hashtext(?1), hashtext(?2))";

    private static final String OVERLAPPING = """
            select id::text from booking.bookings
            where tenant_id = ?1 and resource_id = ?2 and state <> 'REJECTED'
              and tstzrange(starts_at, ends_at) && tstzrange(?3::timestamptz, ?4::timestamptz)
            limit 1""";

    @Inject
    EntityManager entities;

    @Inject
    Event<BookingEvent> events;

    void create(UUID id, BookingRequest request) {
        request.provider().obstacleIn(Environment.current()).ifPresent(obstacle -> {
            throw Problem.badRequest("provider " + Input.lowerCase(request.provider()) + " " + obstacle);
        });
        entities.createNativeQuery(LOCK_RESOURCE)
                .setParameter(1, request.tenantId())
                .setParameter(2, request.resourceId())
                .getResultList();
        List<?> overlapping = entities.createNativeQuery(OVERLAPPING)
                .setParameter(1, request.tenantId())
                .setParameter(2, request.resourceId())
                .setParameter(3, request.start().atOffset(ZoneOffset.UTC))
                .setParameter(4, request.end().atOffset(ZoneOffset.UTC))
                .getResultList();
        if (!overlapping.isEmpty()) {
            throw Problem.conflict(
                    "start and end overlap the booking " + overlapping.get(0) + " of " + request.resourceId());
        }
        Booking booking = new Booking(id, request);
        entities.persist(booking);
        events.fire(booking.created());
    }

    @Transactional
    Booking.View decide(UUID id, Function<Booking, BookingEvent> decision) {
        Booking booking = lock(id);
        events.fire(decision.apply(booking));
        return booking.view();
    }

    @Transactional
    Booking.View view(UUID id) {
        return find(id, LockModeType.NONE).view();
    }

    Booking lock(UUID id) {
        return find(id, LockModeType.PESSIMISTIC_WRITE);
    }

    private Booking find(UUID id, LockModeType lock) {
        Booking booking = entities.find(Booking.class, id, lock);
        if (booking == null) {
            throw Problem.notFound(
                    "There is no booking " + id + " in " + Environment.current().id());
        }
        return booking;
    }
}
