package no.hendelse.bus;

import org.jspecify.annotations.Nullable;

/**
 * A plain CDI event, fired in the transaction that discards a delivery. Observe it to finish what the handler never will, such
 * as marking an order as failed. An observer that throws undoes the whole discard.
 *
 * @param event null if this build cannot read the stored event
 * @param reason in the operator's words
 */
public record Discarded(
        String subscriber, Envelope envelope, @Nullable DomainEvent event, String reason) {}
