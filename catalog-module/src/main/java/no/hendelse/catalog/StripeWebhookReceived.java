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
 * @param body exactly as Stripe sent it. An erasure leaves all that payments reads of it
 */
@EventTopic(
        name = "webhook.stripe.received",
        producer = "webhook intake",
        description = "A verified Stripe event, deduplicated",
        maxBytes = StripeWebhookReceived.MAX_BYTES)
public record StripeWebhookReceived(
        @Reference String stripeEventId,
        String type,
        @Key @Nullable String intentId,

        @Personal(
                keep = {
                    "/id",
                    "/type",
                    "/created",
                    "/data/object/id",
                    "/data/object/status",
                    "/data/object/amount",
                    "/data/object/amount_received",
                    "/data/object/currency",
                    "/data/object/payment_intent",
                    "/data/object/cancellation_reason",
                    "/data/object/failure_reason",
                    "/data/object/last_payment_error/charge",
                    "/data/object/last_payment_error/code",
                    "/data/object/reason",
                    "/data/object/evidence_details/due_by",
                    "/data/object/balance_transactions",
                    "/data/object/metadata/hendelse_installation_id",
                    "/data/object/metadata/hendelse_tenant_id",
                    "/data/object/metadata/hendelse_booking_id",
                    "/data/object/metadata/hendelse_payment_id",
                    "/data/object/metadata/hendelse_refund_id"
                })
        String body)
        implements DomainEvent {

    /** Room for the largest request body, even if JSON needs six bytes for each of its characters. */
    static final int MAX_BYTES = 7 << 20;
}
