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

    public Instant createdAt() {
        return createdAt;
    }
}
