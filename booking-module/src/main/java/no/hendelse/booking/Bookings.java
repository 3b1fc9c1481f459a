package no.hendelse.booking;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.http.Problem;
import no.hendelse.platform.Schema;

/**
 * The use cases of bookings. Only the methods that begin a transaction are annotated: Liberty files an incident report
 * for every refusal that passes through one that joins.
 */
@ApplicationScoped
class Bookings {
    @Produces
    static final Schema SCHEMA = new Schema("booking", List.of("btree_gist"));

    /**
     * The exclusion constraint alone would be enough, but two inserts that wait for each other under it deadlock. A
     * season locks its whole tenant, since a lock for each of its resources could be more than PostgreSQL has room for.
     */
    private static final String LOCK_RESOURCE = """
            select pg_advisory_xact_lock_shared(hashtext('bookings of ' || ?1)), pg_advisory_xact_lock(hashtext(?1), hashtext(?2))""";

    static final String LOCK_TENANT = "select pg_advisory_xact_lock(hashtext('bookings of ' || ?1))";

    private static final String OVERLAPPING = """
            select id::text from booking.bookings
            where booking.resource_key(tenant_id, resource_id) = booking.resource_key(?1, ?2) and state not in ('REJECTED', 'CANCELLED')
              and tstzrange(starts_at, ends_at) && tstzrange(?3::timestamptz, ?4::timestamptz)
            limit 1""";

    @Inject
    EntityManager entities;

    @Inject
    Event<BookingEvent> events;

    void create(UUID id, BookingRequest request) {
        request.provider().obstacleIn(Environment.current(), request.price()).ifPresent(obstacle -> {
            throw Problem.badRequest("provider " + request.provider().id() + " " + obstacle);
        });
        overlapping(request.tenantId(), request.resourceId(), request.start(), request.end())
                .ifPresent(other -> {
                    throw Problem.conflict(
                            "start and end overlap the booking " + other + " of " + request.resourceId());
                });
        Booking booking = new Booking(id, request);
        entities.persist(booking);
        events.fire(booking.created());
    }

    /** It also locks the resource, so that the answer holds until the commit. */
    private Optional<UUID> overlapping(String tenantId, String resourceId, Instant start, Instant end) {
        entities.createNativeQuery(LOCK_RESOURCE)
                .setParameter(1, tenantId)
                .setParameter(2, resourceId)
                .getResultList();
        List<?> others = entities.createNativeQuery(OVERLAPPING)
                .setParameter(1, tenantId)
                .setParameter(2, resourceId)
                .setParameter(3, start.atOffset(ZoneOffset.UTC))
                .setParameter(4, end.atOffset(ZoneOffset.UTC))
                .getResultList();
        return others.stream().findFirst().map(id -> UUID.fromString((String) id));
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
