package no.hendelse.payments;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import no.hendelse.catalog.Money;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that call a provider. Those that change a payment have its booking as their key, so they run in the order
 * they were decided. A check has none, so that one which fails holds no refund.
 */
final class Calls {
    private Calls() {}

    interface Call extends Job {
        UUID paymentId();
    }

    interface RefundCall extends Call {
        UUID refundId();
    }

    interface Check extends Call {
        int round();
    }

    @EventTopic(
            name = "stripe.intent.create",
            producer = "payments",
            description = "A job that asks Stripe for a payment's intent")
    record CreateAtStripe(
            @Key UUID bookingId,
            @Tenant String tenantId,
            @Reference UUID paymentId,
            Money amount,
            @Nullable String description)
            implements Call {}

    @EventTopic(
            name = "stripe.intent.cancel",
            producer = "payments",
            description = "A job that cancels an intent at Stripe")
    record CancelAtStripe(
            @Key UUID bookingId,
            @Tenant String tenantId,
            @Reference UUID paymentId) implements Call {}

    @EventTopic(
            name = "stripe.refund.create",
            producer = "payments",
            description = "A job that asks Stripe for a refund")
    record RefundAtStripe(
            @Key UUID bookingId,
            @Tenant String tenantId,
            @Reference UUID paymentId,
            @Reference UUID refundId,
            Money amount)
            implements RefundCall {}

    @EventTopic(
            name = "stripe.intent.check",
            producer = "payments",
            description = "A job that asks Stripe about a payment, in case a webhook was missed")
    record CheckAtStripe(
            @Reference UUID bookingId,
            @Tenant String tenantId,
            @Reference UUID paymentId,
            int round) implements Check {}

    @EventTopic(
            name = "vipps.payment.create",
            producer = "payments",
            description = "A job that creates a payment at Vipps")
    record CreateAtVipps(
            @Key UUID bookingId,
            @Tenant String tenantId,
            @Reference UUID paymentId,
            Money amount,
            @Nullable String description)
            implements Call {}

    @EventTopic(
            name = "vipps.payment.capture",
            producer = "payments",
            description = "A job that captures what Vipps has reserved")
    record CaptureAtVipps(
            @Key UUID bookingId,
            @Tenant String tenantId,
            @Reference UUID paymentId,
            Money amount) implements Call {}

    @EventTopic(
            name = "vipps.payment.cancel",
            producer = "payments",
            description = "A job that cancels a payment at Vipps")
    record CancelAtVipps(
            @Key UUID bookingId,
            @Tenant String tenantId,
            @Reference UUID paymentId) implements Call {}

    @EventTopic(name = "vipps.refund.create", producer = "payments", description = "A job that asks Vipps for a refund")
    record RefundAtVipps(
            @Key UUID bookingId,
            @Tenant String tenantId,
            @Reference UUID paymentId,
            @Reference UUID refundId,
            Money amount)
            implements RefundCall {}

    @EventTopic(
            name = "vipps.payment.check",
            producer = "payments",
            description = "A job that asks Vipps about a payment, in case a callback was missed")
    record CheckAtVipps(
            @Reference UUID bookingId,
            @Tenant String tenantId,
            @Reference UUID paymentId,
            int round) implements Check {}
}
