package no.hendelse.booking;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.Personal;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.platform.Listings;
import no.hendelse.platform.PersonalData;

/** A booking keeps its slot and its price, and loses its booker and its buyer's reference. */
@ApplicationScoped
class BookingsData implements PersonalData {
    private static final String ERASE = """
            update booking.bookings set email = ?1, billing = jsonb_set(billing::jsonb, '{buyer,reference}', to_jsonb(?1::text))::text
            where lower(email) = lower(?2)""";

    @Inject
    EntityManager entities;

    @Inject
    Listings listings;

    @Override
    public String name() {
        return "bookings";
    }

    @Override
    public Subject identify(String email) {
        return new Subject(
                email,
                of(email).stream()
                        .map(booking -> new PersonalEvents.Key(
                                Subject.BOOKING, booking.id().toString()))
                        .collect(Collectors.toSet()),
                Set.of());
    }

    @Override
    public Object export(Subject subject) {
        return of(subject.email());
    }

    @Override
    public void erase(Subject subject) {
        entities.createNativeQuery(ERASE)
                .setParameter(1, Personal.ERASED)
                .setParameter(2, subject.email())
                .executeUpdate();
    }

    private List<Booking.View> of(String email) {
        return listings.all(Booking.class, "lower(email) = lower(?1)", email, Booking::view);
    }
}
