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
 * @param eventName unique only for its {@code sender}
 * @param sessionId of the login or signing that it is about, if it names one
 * @param body exactly as Signicat sent it
 */
@EventTopic(
        name = "webhook.signicat.received",
        producer = "webhook intake",
        description = "A verified ID-porten or BankID callback, deduplicated",
        maxBytes = StripeWebhookReceived.MAX_BYTES)
public record SignicatWebhookReceived(
        @Reference String signicatEventId,
        String sender,
        String eventName,
        @Key @Nullable String sessionId,

        @Personal(keep = {"/id", "/sender", "/eventName", "/timestamp"})
        String body)
        implements DomainEvent {}
