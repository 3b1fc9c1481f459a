package no.hendelse.notifications;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import no.hendelse.bus.Personal;
import org.jspecify.annotations.Nullable;

/** Where a user or a tenant is reached. */
@Entity
@Table(schema = "notifications", name = "contacts")
public class Contact {
    static final String USER = "user:";
    static final String TENANT = "tenant:";

    @Id
    private String id;

    private String email;
    private @Nullable String name;

    /** When the event that said so was fired, so that an older one which comes again changes nothing. */
    @Column(name = "as_of")
    private Instant asOf;

    record View(String id, String email, @Nullable String name) {}

    protected Contact() {}

    Contact(String id, String email, @Nullable String name, Instant asOf) {
        this.id = id;
        this.email = email.strip();
        this.name = name;
        this.asOf = asOf;
    }

    /** An event that was erased as it arrived is old, and must not take the address from someone who has come back. */
    boolean isNewerThan(Contact other) {
        return asOf.isAfter(other.asOf) && !email.equals(Personal.ERASED);
    }

    Instant asOf() {
        return asOf;
    }

    View view() {
        return new View(id, email, name);
    }
}
