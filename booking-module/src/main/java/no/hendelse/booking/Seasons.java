package no.hendelse.booking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.BookingReserved;
import no.hendelse.catalog.SeasonAllocationComputed;

/** Books a season's slots, in a few statements however many they are, since the tenant's other bookings wait meanwhile. */
@ApplicationScoped
class Seasons {
    private static final String BEGIN = "insert into booking.allocations values (?1) on conflict do nothing";

    private static final String SLOTS = """
            json_to_recordset(?2::json) slot ("bookingId" uuid, "seasonId" text, "resourceId" text, email text, start timestamptz, "end" timestamptz,
                                              price json, billing json)""";

    /** A club that has a slot already, from an earlier allocation of the season, keeps that booking. */
    private static final String TAKEN = """
            select slot."bookingId"::text, other.id::text, other.state,
                   coalesce((other.season_id, lower(other.email), other.starts_at, other.ends_at)
                            = (slot."seasonId", lower(slot.email), slot.start, slot."end"), false) as same,
                   (other.amount, other.billing::json ->> 'vat', other.billing::json -> 'buyer' ->> 'organisationNumber') is not distinct from
                   (coalesce((slot.price ->> 'minor')::bigint, 0), slot.billing ->> 'vat', slot.billing -> 'buyer' ->> 'organisationNumber') as same_bill
            from %s,
                 lateral (select * from booking.bookings
                          where booking.resource_key(tenant_id, resource_id) = booking.resource_key(?1, slot."resourceId")
                            and state not in ('REJECTED', 'CANCELLED')
                            and tstzrange(starts_at, ends_at) && tstzrange(slot.start, slot."end")
                          limit 1) other""".formatted(SLOTS);

    private static final String BOOK = """
            insert into booking.bookings
                (id, tenant_id, season_id, resource_id, email, starts_at, ends_at, amount, currency, billing, provider, state, payment_state, created_at)
            select "bookingId", ?1, "seasonId", "resourceId", email, start, "end", coalesce((price ->> 'minor')::bigint, 0), price ->> 'currency',
                   billing::text, case when billing is not null then 'INVOICE' end, 'APPROVED',
                   case when billing is null then 'NONE' else 'AWAITING' end, now()
            from %s""".formatted(SLOTS);

    @Inject
    EntityManager entities;

    @Inject
    Event<BookingReserved> events;

    /** All of them or none. An event that comes again books nothing, not even a slot that has been cancelled since. */
    void reserve(SeasonAllocationComputed season, String eventId) {
        if (entities.createNativeQuery(BEGIN).setParameter(1, eventId).executeUpdate() == 0) {
            return;
        }
        Map<String, BookingReserved> slots = distinctSlots(season, eventId);
        entities.createNativeQuery(Bookings.LOCK_TENANT)
                .setParameter(1, season.tenantId())
                .getResultList();
        for (Object found : statement(TAKEN, season, slots).getResultList()) {
            Object[] row = (Object[]) found;
            BookingReserved slot = requireNonNull(slots.remove(row[0]));
            if (!(Boolean) row[3]) {
                throw overlap(
                        slot,
                        "the " + ((String) row[2]).toLowerCase(Locale.ROOT) + " booking " + row[1],
                        " Replay it only if that booking has been cancelled.");
            }
            if (!(Boolean) row[4]) {
                throw overlap(
                        slot,
                        "the booking " + row[1] + ", which is the same slot with another price, buyer or VAT",
                        " To change those, cancel that booking and replay this.");
            }
        }
        statement(BOOK, season, slots).executeUpdate();
        slots.values().forEach(events::fire);
    }

    /** By the id of the booking that each would be, in the event's order. */
    private static Map<String, BookingReserved> distinctSlots(SeasonAllocationComputed season, String eventId) {
        Map<String, BookingReserved> slots = new LinkedHashMap<>();
        for (int i = 0; i < season.slots().size(); i++) {
            SeasonAllocationComputed.Slot slot = season.slots().get(i);
            UUID id = UUID.nameUUIDFromBytes((eventId + "." + i).getBytes(UTF_8));
            slots.put(
                    id.toString(),
                    new BookingReserved(
                            id,
                            season.tenantId(),
                            season.seasonId(),
                            slot.resourceId(),
                            slot.email(),
                            slot.start(),
                            slot.end(),
                            slot.price(),
                            slot.billing("").orElse(null)));
        }
        List<BookingReserved> inOrder = slots.values().stream()
                .sorted(Comparator.comparing(BookingReserved::resourceId).thenComparing(BookingReserved::start))
                .toList();
        for (int i = 1; i < inOrder.size(); i++) {
            BookingReserved before = inOrder.get(i - 1);
            BookingReserved slot = inOrder.get(i);
            if (slot.resourceId().equals(before.resourceId()) && slot.start().isBefore(before.end())) {
                if (!slot.email().equalsIgnoreCase(before.email())
                        || !slot.start().equals(before.start())
                        || !slot.end().equals(before.end())
                        || !Objects.equals(slot.price(), before.price())
                        || !Objects.equals(slot.billing(), before.billing())) {
                    throw overlap(slot, "another of its own slots", "");
                }
                slots.remove(slot.bookingId().toString());
            }
        }
        return slots;
    }

    private jakarta.persistence.Query statement(
            String sql, SeasonAllocationComputed season, Map<String, BookingReserved> slots) {
        return entities.createNativeQuery(sql)
                .setParameter(1, season.tenantId())
                .setParameter(2, Json.MAPPER.writeValueAsString(slots.values()));
    }

    private static PermanentFailure overlap(BookingReserved slot, String what, String more) {
        return new PermanentFailure("The slot on " + slot.resourceId() + " at " + slot.start() + " overlaps " + what
                + ", so none of the season is reserved. Discard this, and have the season published again without that slot."
                + more);
    }
}
