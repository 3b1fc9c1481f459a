package no.hendelse.ledger;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.LocalDate;
import no.hendelse.platform.Listed;

/** A day that has been closed for the accountant. */
@Entity
@Table(schema = "ledger", name = "journals")
public class Journal extends Listed {
    @Id
    private LocalDate day;

    private int entries;

    record View(LocalDate day, int entries, Instant createdAt) {}

    protected Journal() {}

    Journal(LocalDate day, int entries) {
        this.day = day;
        this.entries = entries;
    }

    View view() {
        return new View(day, entries, createdAt());
    }
}
