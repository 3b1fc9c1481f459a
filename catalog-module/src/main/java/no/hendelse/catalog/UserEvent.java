package no.hendelse.catalog;

import no.hendelse.bus.DomainEvent;

/** An event about one user of the identity service. */
public interface UserEvent extends DomainEvent {
    String userId();

    /** The id is a key and goes into the audit trail, and neither can be erased. */
    static void requireImpersonal(String userId) {
        if (userId.contains("@")) {
            throw new IllegalArgumentException("userId must not be an email address");
        }
    }
}
