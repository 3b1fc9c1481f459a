package no.hendelse.catalog;

import java.time.Instant;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Reference;

/**
 * Money that is no tenant's has come onto or gone off our balance at a provider.
 *
 * @param reference the same for every report of this change, and for no other of its kind
 * @param amount negative if the balance has fallen
 * @param at when it happened at the provider
 */
@EventTopic(
        name = "provider.balance.changed",
        producer = "payments",
        description = "A provider has taken a fee, settled to the bank, or moved money that is no payment of ours")
public record BalanceChanged(
        Provider provider, Kind kind, @Reference String reference, Money amount, Instant at) implements DomainEvent {

    public enum Kind {
        FEE,
        /** To or from our bank account. */
        SETTLEMENT,
        /** One of the two sides of a payment that the provider has converted to another currency. */
        EXCHANGE,
        /** It matches nothing of ours. */
        UNMATCHED
    }
}
