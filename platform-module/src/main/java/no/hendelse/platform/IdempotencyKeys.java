package no.hendelse.platform;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;

/** Callers choose these keys, and may have made one of a person's address. No request or reply is stored with them. */
@ApplicationScoped
class IdempotencyKeys implements PersonalData {
    private static final String THEIRS = " from platform.idempotency_keys where strpos(lower(key), lower(?1)) > 0";

    @Inject
    EntityManager entities;

    @Override
    public String name() {
        return "idempotencyKeys";
    }

    @Override
    public Object export(Subject subject) {
        return entities.createNativeQuery("select created_id::text" + THEIRS)
                .setParameter(1, subject.email())
                .getResultList();
    }

    @Override
    public void erase(Subject subject) {
        entities.createNativeQuery("delete" + THEIRS)
                .setParameter(1, subject.email())
                .executeUpdate();
    }
}
