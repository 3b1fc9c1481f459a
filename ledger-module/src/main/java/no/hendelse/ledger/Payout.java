package no.hendelse.ledger;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.http.Problem;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** What a tenant is to be paid in one currency. It is booked when someone confirms that the bank has paid it. */
@Entity
@Table(schema = "ledger", name = "payouts")
public class Payout extends Listed {
    @Id
    private UUID id;

    @Column(name = "tenant_id")
    private String tenantId;

    private long amount;
    private String currency;

    @Column(name = "bank_reference")
    private @Nullable String bankReference;

    @Column(name = "completed_at")
    private @Nullable Instant completedAt;

    record View(
            UUID id,
            String tenantId,
            String state,
            long amount,
            String currency,
            @Nullable String bankReference,
            @Nullable Instant completedAt,
            Instant createdAt) {}

    protected Payout() {}

    Payout(String tenantId, Money amount) {
        this.id = UUID.randomUUID();
        this.tenantId = tenantId;
        this.amount = amount.minor();
        this.currency = amount.currency();
    }

    /** Empty if it has been confirmed with this reference before. */
    Optional<PayoutCompleted> confirm(String reference) {
        if (bankReference != null) {
            if (!bankReference.equals(reference)) {
                throw Problem.conflict("The payout is completed already, with the bankReference " + bankReference);
            }
            return Optional.empty();
        }
        bankReference = reference;
        completedAt = Instant.now().truncatedTo(ChronoUnit.MICROS);
        return Optional.of(new PayoutCompleted(id, tenantId, new Money(amount, currency), reference));
    }

    View view() {
        return new View(
                id,
                tenantId,
                bankReference == null ? "prepared" : "completed",
                amount,
                currency,
                bankReference,
                completedAt,
                createdAt());
    }
}
