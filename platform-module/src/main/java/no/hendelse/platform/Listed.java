package no.hendelse.platform;

import jakarta.persistence.Column;
import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** An entity that the API lists. Its table has the identity column {@code seq}, which orders the list. */
@MappedSuperclass
public abstract class Listed {
    @Column(insertable = false, updatable = false)
    long seq;

    @Column(name = "created_at", updatable = false)
    Instant createdAt = Instant.now().truncatedTo(ChronoUnit.MICROS);

    /** For something that happened before we heard of it. */
    protected final void backdate(Instant time) {
        createdAt = time.isBefore(createdAt) ? time.truncatedTo(ChronoUnit.MICROS) : createdAt;
    }

    public Instant createdAt() {
        return createdAt;
    }
}
