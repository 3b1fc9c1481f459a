package no.hendelse.ledger;

import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** What a tenant is to be paid in one currency. It is booked when someone confirms that the bank has paid it. */
@Entity
@Table(schema = "ledger", name = "payouts")
public class Payout extends Listed {
    enum State {
        PREPARED,
        /** It is for more than the tenant is now owed, and must not be paid. */
        UNCOVERED,
        /** It was given up unpaid. */
        WITHDRAWN,
        COMPLETED
    }

    @Id
    private UUID id;

    @Enumerated(EnumType.STRING)
    private State state = State.PREPARED;

    @Column(name = "withdrawn_because")
    private @Nullable String withdrawnBecause;

    @Column(name = "tenant_id")
    private String tenantId;

    private long amount;
    private String currency;

    @Column(name = "bank_reference")
    private @Nullable String bankReference;

    @Column(name = "completed_at")
    private @Nullable Instant completedAt;

    @Column(name = "uncovered_at")
    private @Nullable Instant uncoveredAt;

    record View(
            UUID id,
            String tenantId,
            String state,
            long amount,
            String currency,
            @Nullable String bankReference,
            @Nullable Instant completedAt,
            @Nullable String withdrawnBecause,
            Instant createdAt) {}

    protected Payout() {}

    Payout(String tenantId, Money amount) {
        this.id = UUID.randomUUID();
        this.tenantId = tenantId;
        this.amount = amount.minor();
        this.currency = amount.currency();
    }

    /** For one that is open. */
    void setCovered(boolean covered) {
        state = covered ? State.PREPARED : State.UNCOVERED;
        uncoveredAt = covered ? null : requireNonNullElse(uncoveredAt, Instant.now());
    }

    /** False if it has been withdrawn before. */
    boolean withdraw(String reason) {
        if (state == State.COMPLETED) {
            throw Problem.conflict("The payout is completed already, with the bankReference " + bankReference);
        }
        boolean isNews = state != State.WITHDRAWN;
        withdrawnBecause = requireNonNullElse(withdrawnBecause, reason);
        state = State.WITHDRAWN;
        return isNews;
    }

    /**
     * Empty if it has been confirmed with this reference before.
     *
     * @param alreadyPaid whether the caller knows that it should not be paid, and the bank has paid it all the same
     */
    Optional<PayoutCompleted> confirm(String reference, boolean alreadyPaid) {
        if (state == State.WITHDRAWN && !alreadyPaid) {
            throw Problem.conflict(
                    "The payout has been withdrawn, and must not be paid. Give \"alreadyPaid\": true if the bank has paid it");
        }
        if (state == State.UNCOVERED && !alreadyPaid) {
            throw Problem.conflict(
                    "The payout is uncovered: the tenant is no longer owed that much. Withdraw it, or give \"alreadyPaid\": true if the bank has paid it");
        }
        if (bankReference != null) {
            if (!bankReference.equals(reference)) {
                throw Problem.conflict("The payout is completed already, with the bankReference " + bankReference);
            }
            return Optional.empty();
        }
        state = State.COMPLETED;
        withdrawnBecause = null;
        bankReference = reference;
        completedAt = Instant.now().truncatedTo(ChronoUnit.MICROS);
        return Optional.of(new PayoutCompleted(id, tenantId, new Money(amount, currency), reference));
    }

    Account account() {
        return new Account(tenantId, currency);
    }

    long amount() {
        return amount;
    }

    boolean isPrepared() {
        return state == State.PREPARED;
    }

    boolean isUncovered() {
        return state == State.UNCOVERED;
    }

    /** Such as {@code the payout 7 of 4.50 NOK to north-town}. */
    String describe() {
        return "the payout " + id + " of " + new Money(amount, currency) + " to " + tenantId;
    }

    View view() {
        return view(false);
    }

    /** After a restore, one that is prepared may have been paid already, so it is shown as held. */
    View view(boolean afterRestore) {
        return new View(
                id,
                tenantId,
                afterRestore && isPrepared() ? "held" : Input.lowerCase(state),
                amount,
                currency,
                bankReference,
                completedAt,
                withdrawnBecause,
                createdAt());
    }
}
