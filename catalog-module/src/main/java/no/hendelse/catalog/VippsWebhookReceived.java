package no.hendelse.catalog;

import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import org.jspecify.annotations.Nullable;

/**
 * A callback whose signature was right.
 *
 * @param reference our own for the payment
 * @param name such as {@code AUTHORIZED}
 * @param body exactly as Vipps sent it
 */
@EventTopic(
        name = "webhook.vipps.received",
        producer = "webhook intake",
        description = "A verified Vipps callback, deduplicated",
        maxBytes = StripeWebhookReceived.MAX_BYTES)
public record VippsWebhookReceived(
        @Key @Nullable String reference,
        String name,
        @Reference @Nullable String pspReference,

        @Personal(keep = {"/msn", "/reference", "/pspReference", "/name", "/amount", "/success", "/timestamp"})
        String body)
        implements DomainEvent {}
