package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.platform.Listings;
import no.hendelse.platform.PersonalData;

/** A payment names no person, so it only loses the means to pay it, which open the provider's record of them. */
@ApplicationScoped
class PaymentsData implements PersonalData {
    @Inject
    Listings listings;

    @Inject
    EntityManager entities;

    @Override
    public String name() {
        return "payments";
    }

    /** The keys of the providers' webhooks. The events that name them may have gone to retention. */
    @Override
    public Set<PersonalEvents.Key> moreKeys(Subject subject) {
        return listings.ofBookings(Payment.class, subject.bookingIds(), Payment::intentId).stream()
                .flatMap(Optional::stream)
                .map(intent -> new PersonalEvents.Key("intentId", intent))
                .collect(Collectors.toSet());
    }

    @Override
    public Object export(Subject subject) {
        return listings.ofBookings(Payment.class, subject.bookingIds(), payment -> payment.view(false));
    }

    @Override
    public void erase(Subject subject) {
        entities.createNativeQuery("""
                        update payments.payments set client_secret = null, redirect_url = null
                        where booking_id = any (?1::uuid[])""")
                .setParameter(1, Listings.array(subject.bookingIds()))
                .executeUpdate();
    }
}
