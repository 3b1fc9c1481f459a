package no.hendelse.booking;

import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import net.fortuna.ical4j.model.Calendar;
import net.fortuna.ical4j.model.ComponentList;
import net.fortuna.ical4j.model.PropertyList;
import net.fortuna.ical4j.model.component.Standard;
import net.fortuna.ical4j.model.component.VEvent;
import net.fortuna.ical4j.model.component.VTimeZone;
import net.fortuna.ical4j.model.property.DtEnd;
import net.fortuna.ical4j.model.property.DtStamp;
import net.fortuna.ical4j.model.property.DtStart;
import net.fortuna.ical4j.model.property.Summary;
import net.fortuna.ical4j.model.property.TzId;
import net.fortuna.ical4j.model.property.TzOffsetFrom;
import net.fortuna.ical4j.model.property.TzOffsetTo;
import net.fortuna.ical4j.model.property.Uid;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.catalog.BookingReserved;

/** Keeps when each resource is taken, for its iCalendar feed. It names no booker, since a feed's address gets passed around. */
@Subscriber(value = "calendar", concurrency = 2, batch = 50)
class CalendarSubscriber implements Rebuildable {
    private static final String ADD = """
            insert into booking.calendar_entries (booking_id, tenant_id, resource_id, starts_at, ends_at, cancelled)
            values (?1, ?2, ?3, ?4, ?5, false) on conflict do nothing""";

    private static final String CANCEL = """
            insert into booking.calendar_entries (booking_id, tenant_id, cancelled) values (?1, ?2, true)
            on conflict (booking_id) do update set cancelled = true""";

    private static final String FEED = """
            insert into booking.calendar_feeds as f (tenant_id, resource_id) values (?1, ?2)
            on conflict (booking.resource_key(tenant_id, resource_id)) do update set id = f.id returning id::text""";

    private static final String ENTRIES = """
            select f.resource_id, e.booking_id::text, e.starts_at, e.ends_at, e.created_at
            from booking.calendar_feeds f
            left join booking.calendar_entries e
                on booking.resource_key(e.tenant_id, e.resource_id) = booking.resource_key(f.tenant_id, f.resource_id)
                   and not e.cancelled and e.ends_at > now() - interval '1 year'
            where f.id = ?1 order by e.starts_at""";

    @Inject
    EntityManager entities;

    @Handles
    void on(BookingApproved booking) {
        add(booking, booking.resourceId(), booking.start(), booking.end());
    }

    @Handles
    void on(BookingReserved booking) {
        add(booking, booking.resourceId(), booking.start(), booking.end());
    }

    @Handles
    void on(BookingCancelled booking) {
        entities.createNativeQuery(CANCEL)
                .setParameter(1, booking.bookingId())
                .setParameter(2, booking.tenantId())
                .executeUpdate();
    }

    /** The feeds keep their addresses. A truncation would make every reader of a feed wait for the rebuild's start. */
    @Override
    public void clear() {
        entities.createNativeQuery("delete from booking.calendar_entries").executeUpdate();
    }

    private void add(BookingEvent booking, String resourceId, Instant start, Instant end) {
        entities.createNativeQuery(ADD)
                .setParameter(1, booking.bookingId())
                .setParameter(2, booking.tenantId())
                .setParameter(3, resourceId)
                .setParameter(4, start.atOffset(ZoneOffset.UTC))
                .setParameter(5, end.atOffset(ZoneOffset.UTC))
                .executeUpdate();
    }

    /** The same for a resource every time. */
    @Transactional
    String feedId(String tenantId, String resourceId) {
        return (String) entities.createNativeQuery(FEED)
                .setParameter(1, tenantId)
                .setParameter(2, resourceId)
                .getSingleResult();
    }

    /** From a year back. */
    @Transactional
    Optional<Calendar> feed(UUID id) {
        List<?> found = entities.createNativeQuery(ENTRIES).setParameter(1, id).getResultList();
        List<Object[]> rows = found.stream().map(Object[].class::cast).toList();
        return rows.stream().findFirst().map(first -> {
            var calendar = new Calendar().withDefaults().withProdId("-//Hendelse//Bookings//EN");
            calendar.withComponent(utc());
            rows.stream()
                    .filter(row -> row[1] != null)
                    .map(CalendarSubscriber::event)
                    .forEach(calendar::withComponent);
            return calendar.getFluentTarget();
        });
    }

    /** RFC 5545 wants a component even in a calendar that has no events. */
    private static VTimeZone utc() {
        Standard always = new Standard();
        always.addAll(List.of(
                new DtStart<>(LocalDateTime.of(1970, 1, 1, 0, 0)),
                new TzOffsetFrom(ZoneOffset.UTC),
                new TzOffsetTo(ZoneOffset.UTC)));
        return new VTimeZone(new PropertyList(List.of(new TzId("UTC"))), new ComponentList<>(List.of(always)));
    }

    private static VEvent event(Object[] row) {
        VEvent event = new VEvent(false);
        return event.addAll(List.of(
                new Uid(row[1] + "@hendelse"),
                new DtStamp(instant(row[4])),
                new DtStart<>(instant(row[2])),
                new DtEnd<>(instant(row[3])),
                new Summary("Booked: " + ((String) row[0]).replaceAll("\\p{Cntrl}", " "))));
    }

    private static Instant instant(Object column) {
        return ((Timestamp) column).toInstant();
    }
}
