package no.hendelse.audit;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.Comparator;
import java.util.stream.Stream;
import no.hendelse.platform.Listings;
import no.hendelse.platform.PersonalData;

/** The trail names no person, and cannot be changed. */
@ApplicationScoped
class AuditData implements PersonalData {
    @Inject
    EntityManager entities;

    @Inject
    Listings listings;

    @Override
    public String name() {
        return "audit";
    }

    @Override
    public Object export(Subject subject) {
        Stream<AuditRecord> ofUsers = subject.ids(Subject.USER).stream()
                .flatMap(user -> entities
                        .createQuery(
                                "select r from AuditRecord r where r.key = :user and r.topic like 'user.%'",
                                AuditRecord.class)
                        .setParameter("user", user)
                        .getResultList()
                        .stream());
        return Stream.concat(ofUsers, listings.ofBookings(AuditRecord.class, subject.bookingIds()).stream())
                .map(AuditRecord::view)
                .sorted(Comparator.comparing(AuditRecord.View::occurredAt))
                .toList();
    }

    @Override
    public void erase(Subject subject) {}
}
