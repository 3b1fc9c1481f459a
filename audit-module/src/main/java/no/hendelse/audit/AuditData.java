package no.hendelse.audit;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.Comparator;
import java.util.UUID;
import no.hendelse.http.Input;
import no.hendelse.platform.PersonalData;

/** The trail names no person, and cannot be changed. */
@ApplicationScoped
class AuditData implements PersonalData {
    @Inject
    EntityManager entities;

    @Override
    public String name() {
        return "audit";
    }

    @Override
    public Object export(Subject subject) {
        return subject.keys().stream()
                .flatMap(key -> entities
                        .createQuery(
                                "select r from AuditRecord r where r.key = :key or r.bookingId = :booking",
                                AuditRecord.class)
                        .setParameter("key", key)
                        .setParameter("booking", Input.uuid(key).orElse(new UUID(0, 0)))
                        .getResultList()
                        .stream())
                .map(AuditRecord::view)
                .sorted(Comparator.comparing(AuditRecord.View::occurredAt))
                .toList();
    }

    @Override
    public void erase(Subject subject) {}
}
