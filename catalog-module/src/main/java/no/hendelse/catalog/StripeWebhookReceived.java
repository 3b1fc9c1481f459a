package no.hendelse.catalog;

import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import org.jspecify.annotations.Nullable;

/**
 * A webhook whose signature was right.
 *
 * @param intentId the payment intent that it is about, if any
 * @param body exactly as Stripe sent it
 */
@EventTopic(
        name = "webhook.stripe.received",
        producer = "webhook intake",
        description = "A verified Stripe event, deduplicated",
        // Room for the largest request body, even if JSON needs six bytes for each of its characters.
        maxBytes = 7 << 20)
public record StripeWebhookReceived(
        @Reference String stripeEventId,
        String type,
        @Key @Nullable String intentId,
        @Personal String body) implements DomainEvent {}
