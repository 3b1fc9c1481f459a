package no.hendelse.payments;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.StripeObject;
import com.stripe.net.RequestOptions;
import com.stripe.param.DisputeListParams;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import com.stripe.service.V1Services;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.StreamSupport;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.operations.InstallationId;
import tools.jackson.databind.JsonNode;

/** Calls Stripe. A subscriber of its own, so that a slow Stripe does not delay the webhooks. */
@Subscriber(value = "stripe", concurrency = 4)
class StripeSubscriber {
    @Inject
    StripeAccounts accounts;

    @Inject
    Payments payments;

    @Inject
    Checks checks;

    @Inject
    RefundHold hold;

    @Inject
    InstallationId installation;

    /**
     * Stripe forgets an idempotency key after a day, so a later retry may make a second intent. That moves no money:
     * only the one whose client secret we stored can be paid.
     */
    @Handles(external = true, ifDiscarded = DiscardedCalls.CREATE)
    Completion on(Calls.CreateAtStripe call) throws StripeException {
        PaymentIntentCreateParams intent = PaymentIntentCreateParams.builder()
                .setAmount(StripeAmounts.toStripe(call.amount()))
                .setCurrency(call.amount().currency().toLowerCase(Locale.ROOT))
                .setDescription(call.description())
                .putMetadata(StripeReports.PAYMENT_ID, call.paymentId().toString())
                .putMetadata(StripeReports.BOOKING_ID, call.bookingId().toString())
                // With these, its money can be booked even if a restore has lost the payment.
                .putMetadata(StripeReports.TENANT_ID, call.tenantId())
                .putMetadata(StripeReports.INSTALLATION_ID, installation.current())
                .build();
        try {
            PaymentIntent created = stripe().paymentIntents().create(intent, once("create-" + call.paymentId()));
            return () -> payments.change(call.paymentId(), payment -> {
                if (payment.intent().attach(requireNonNull(created.getId(), "Stripe's answer has no id"))) {
                    payment.intent().offer(created.getClientSecret(), null);
                }
                checks.start(payment);
            });
        } catch (InvalidRequestException e) {
            // Such as an amount below Stripe's minimum. The same request would get the same answer.
            if (Objects.equals(e.getStatusCode(), 400) && e.getParam() != null) {
                return () -> payments.change(
                        call.paymentId(),
                        payment -> payment.intent()
                                .refuse("Stripe refused the intent's " + e.getParam() + ": " + e.getMessage()));
            }
            throw e;
        }
    }

    @Handles(external = true, ifDiscarded = DiscardedCalls.CANCEL)
    Completion on(Calls.CancelAtStripe call) throws StripeException {
        Optional<String> intentId = payments.read(call.paymentId(), Payment::intentId);
        if (intentId.isEmpty()) {
            return () -> {};
        }
        JsonNode intent = cancel(intentId.get(), call);
        return () -> payments.change(call.paymentId(), payment -> StripeReports.applyIntent(intent, payment));
    }

    /** An intent that has been paid cannot be cancelled, and its capture then leads to a refund. */
    private JsonNode cancel(String intentId, Calls.CancelAtStripe call) throws StripeException {
        try {
            return StripeReports.json(stripe().paymentIntents().cancel(intentId, once("cancel-" + call.paymentId())));
        } catch (InvalidRequestException e) {
            if (!"payment_intent_unexpected_state".equals(e.getCode())) {
                throw e;
            }
            return StripeReports.json(stripe().paymentIntents().retrieve(intentId));
        }
    }

    @Handles(external = true, ifDiscarded = DiscardedCalls.REFUND)
    Completion on(Calls.RefundAtStripe call, Envelope envelope, Delivery delivery) throws StripeException {
        record Known(String intentId, boolean cautious, boolean requested) {}
        Known known = payments.read(
                call.paymentId(),
                payment -> new Known(
                        payment.intentId().orElseThrow(),
                        payment.refunds().isCautious(call.refundId()),
                        payment.refunds().isRequested(call.refundId())));
        boolean looksFirst = known.requested() && (known.cautious() || ProviderCalls.mustLookFirst(envelope, delivery));
        if (looksFirst) {
            List<JsonNode> made = refunds(known.intentId());
            payments.changeNow(call.paymentId(), payment -> {
                StripeReports.applyRefunds(made, payment);
                payment.refunds().dropIfOvertaken(call.refundId());
            });
        }
        if (!(looksFirst ? isRequested(call) : known.requested())) {
            // An earlier attempt has made it and lost its answer, or another refund has taken its place.
            return () -> payments.change(call.paymentId(), checks::start);
        }
        hold.check(envelope, known.cautious());
        try {
            JsonNode refund = refund(known.intentId(), call);
            return () -> payments.change(call.paymentId(), payment -> {
                StripeReports.applyRefund(refund, payment);
                // It may yet fail, long after the payment's own checks have ended.
                checks.start(payment);
            });
        } catch (InvalidRequestException e) {
            if (!Objects.equals(e.getStatusCode(), 400) || "rate_limit".equals(e.getCode())) {
                throw e;
            }
            // Most often it has been refunded in the dashboard, which the check finds.
            return () -> payments.change(call.paymentId(), payment -> {
                payment.refunds()
                        .answered(call.refundId(), Refund.State.FAILED, requireNonNullElse(e.getCode(), "refused"));
                checks.now(payment);
            });
        }
    }

    private boolean isRequested(Calls.RefundAtStripe call) {
        return payments.read(call.paymentId(), payment -> payment.refunds().isRequested(call.refundId()));
    }

    private JsonNode refund(String intentId, Calls.RefundAtStripe call) throws StripeException {
        RefundCreateParams refund = RefundCreateParams.builder()
                .setPaymentIntent(intentId)
                .setAmount(StripeAmounts.toStripe(call.amount()))
                .putMetadata(StripeReports.REFUND_ID, call.refundId().toString())
                .build();
        return StripeReports.json(stripe().refunds().create(refund, once("refund-" + call.refundId())));
    }

    @Handles(external = true, ifDiscarded = DiscardedCalls.CHECK)
    Completion on(Calls.CheckAtStripe call) throws StripeException {
        String intentId = payments.read(call.paymentId(), Payment::intentId).orElseThrow();
        JsonNode intent = StripeReports.json(stripe().paymentIntents().retrieve(intentId));
        boolean paid = intent.path("status").asString("").equals("succeeded");
        List<JsonNode> refunds = paid ? refunds(intentId) : List.of();
        List<JsonNode> disputes = paid
                ? all(stripe().disputes()
                        .list(DisputeListParams.builder()
                                .setPaymentIntent(intentId)
                                .setLimit(100L)
                                .build())
                        .autoPagingIterable())
                : List.of();
        return () -> payments.change(call.paymentId(), payment -> {
            StripeReports.applyIntent(intent, payment);
            StripeReports.applyRefunds(refunds, payment);
            disputes.forEach(dispute -> payment.disputes().report(StripeReports.dispute(dispute, "")));
            checks.after(payment, call.round());
        });
    }

    private List<JsonNode> refunds(String intentId) throws StripeException {
        return all(stripe().refunds()
                .list(RefundListParams.builder()
                        .setPaymentIntent(intentId)
                        .setLimit(100L)
                        .build())
                .autoPagingIterable());
    }

    private static List<JsonNode> all(Iterable<? extends StripeObject> pages) {
        return StreamSupport.stream(pages.spliterator(), false)
                .map(StripeReports::json)
                .toList();
    }

    private V1Services stripe() {
        return accounts.client(Environment.current()).v1();
    }

    private static RequestOptions once(String key) {
        return RequestOptions.builder().setIdempotencyKey(key).build();
    }
}
