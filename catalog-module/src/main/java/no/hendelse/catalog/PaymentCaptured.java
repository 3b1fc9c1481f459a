package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/**
 * Money has arrived.
 *
 * @param amount what the provider took this time
 * @param expected what we asked for
 * @param total all that it has taken, if it is a provider that can capture in parts
 */
@EventTopic(name = "payment.captured", producer = "payments", description = "The provider has taken the booker's money")
public record PaymentCaptured(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        Provider provider,
        @Reference String intentId,
        Money amount,
        Money expected,
        @Nullable Long total,
        @Nullable Suspense suspense)
        implements MoneyEvent {

    /** All that has arrived so far. */
    public Money received() {
        return total == null ? amount : new Money(total, amount.currency());
    }

    public boolean paysInFull() {
        return received().equals(expected);
    }

    /** Whether it is no tenant's. An event that does not say so is judged by whether it is the price, or a part of it. */
    public boolean isInSuspense() {
        if (suspense != null) {
            return suspense != Suspense.NONE;
        }
        return total == null ? !paysInFull() : !amount.currency().equals(expected.currency());
    }

    /** The same for every report of this capture, and for no other. */
    public String captureId() {
        return provider.id() + ":" + intentId + (received().equals(amount) ? "" : ":" + total);
    }
}
