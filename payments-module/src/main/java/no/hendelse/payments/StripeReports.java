package no.hendelse.payments;

import com.stripe.model.StripeObject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.Money;
import no.hendelse.http.Input;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

/**
 * What Stripe's intents, refunds and disputes say of a payment. They are read from the JSON, because stripe-java's own model
 * comes out empty for an event in another API version than the library's.
 */
final class StripeReports {
    static final String PAYMENT_ID = "hendelse_payment_id";
    static final String INSTALLATION_ID = "hendelse_installation_id";
    static final String TENANT_ID = "hendelse_tenant_id";
    static final String BOOKING_ID = "hendelse_booking_id";
    static final String REFUND_ID = "hendelse_refund_id";

    private StripeReports() {}

    /** Empty for an event that changes no payment. The other charge events are among those: they describe the same money again. */
    static Optional<Consumer<Payment>> ofEvent(String type, String eventId, JsonNode object) {
        return switch (type) {
            case "payment_intent.succeeded" -> Optional.of(payment -> captured(object, payment));
            case "payment_intent.payment_failed" -> Optional.of(payment -> declined(object, eventId, payment));
            case "payment_intent.canceled" -> Optional.of(payment -> cancelled(object, payment));
            case "refund.created", "refund.updated", "refund.failed" ->
                Optional.of(payment -> applyRefund(object, payment));
            case "charge.dispute.created",
                    "charge.dispute.updated",
                    "charge.dispute.funds_withdrawn",
                    "charge.dispute.funds_reinstated",
                    "charge.dispute.closed" ->
                Optional.of(payment -> payment.disputes().report(dispute(object, type)));
            default -> Optional.empty();
        };
    }

    /** For an intent as it is now. */
    static void applyIntent(JsonNode intent, Payment payment) {
        switch (text(intent, "/status").orElse("")) {
            case "succeeded" -> captured(intent, payment);
            case "canceled" -> cancelled(intent, payment);
            default ->
                text(intent, "/last_payment_error/charge").ifPresent(charge -> declined(intent, charge, payment));
        }
    }

    /** Failures first, so that a refund in the list can make up for them. */
    static void applyRefunds(List<JsonNode> refunds, Payment payment) {
        refunds.stream()
                .sorted(Comparator.comparing(refund -> refundState(refund) != Refund.State.FAILED))
                .forEach(refund -> applyRefund(refund, payment));
    }

    static void applyRefund(JsonNode refund, Payment payment) {
        payment.refunds()
                .report(
                        text(refund, "/id").orElseThrow(() -> new PermanentFailure("Stripe's refund has no id")),
                        refundId(refund),
                        money(refund, "amount").minor(),
                        refundState(refund),
                        text(refund, "/failure_reason")
                                .or(() -> text(refund, "/status"))
                                .orElse(null));
    }

    /** What a refund has taken, which is 0 if it has failed. Empty while it is pending. */
    static Optional<Long> settledRefund(JsonNode refund) {
        return Optional.of(refundState(refund))
                .filter(state -> state != Refund.State.PENDING)
                .map(state -> state == Refund.State.FAILED
                        ? 0
                        : Math.max(0, refund.path("amount").asLong(0)));
    }

    private static Refund.State refundState(JsonNode refund) {
        return switch (text(refund, "/status").orElse("")) {
            case "succeeded" -> Refund.State.SUCCEEDED;
            case "failed", "canceled" -> Refund.State.FAILED;
            default -> Refund.State.PENDING;
        };
    }

    /**
     * Its status says whether money has moved, except for one that was prevented or partly won. Its balance transactions
     * say so then. Those are in the account's currency, so only their ratio counts.
     *
     * @param eventType empty for a dispute that we have asked for
     */
    static Dispute.Report dispute(JsonNode dispute, String eventType) {
        Money amount = money(dispute, "amount");
        List<Long> moves = dispute.path("balance_transactions")
                .valueStream()
                .map(move -> move.path("amount").asLong(0))
                .toList();
        long out = -moves.stream().mapToLong(move -> Math.min(0, move)).sum();
        long back = moves.stream().mapToLong(move -> Math.max(0, move)).sum();
        boolean withdrawn = out > 0 || eventType.startsWith("charge.dispute.funds_");
        Dispute.State state = switch (text(dispute, "/status").orElse("")) {
            case "won" -> Dispute.State.WON;
            case "lost" -> Dispute.State.LOST;
            case "warning_needs_response", "warning_under_review" ->
                withdrawn ? Dispute.State.OPEN : Dispute.State.INQUIRY;
            case "warning_closed", "prevented", "charge_refunded" ->
                withdrawn ? Dispute.State.LOST : Dispute.State.DROPPED;
            default -> Dispute.State.OPEN;
        };
        // An event may predate the return, and in another currency the sums out and back differ with the rate.
        boolean converted = dispute.path("balance_transactions")
                .valueStream()
                .anyMatch(move ->
                        !move.path("currency").asString(amount.currency()).equalsIgnoreCase(amount.currency()));
        long returned = state == Dispute.State.WON && (back == 0 || out == 0 || converted)
                ? amount.minor()
                : out == 0 ? 0 : Math.round((double) amount.minor() * back / out);
        return new Dispute.Report(
                text(dispute, "/id").orElseThrow(() -> new PermanentFailure("Stripe's dispute has no id")),
                state,
                amount,
                returned,
                text(dispute, "/reason").orElse("unknown"),
                Optional.of(dispute.at("/evidence_details/due_by").asLong(0))
                        .filter(second -> second > 0)
                        .map(Instant::ofEpochSecond)
                        .orElse(null));
    }

    static Optional<UUID> paymentId(JsonNode intent) {
        return metadata(intent, PAYMENT_ID).flatMap(Input::uuid);
    }

    static Optional<UUID> refundId(JsonNode refund) {
        return metadata(refund, REFUND_ID).flatMap(Input::uuid);
    }

    static Optional<String> metadata(JsonNode object, String name) {
        return object.path("metadata").path(name).stringValueOpt().filter(value -> !value.isEmpty());
    }

    static Money received(JsonNode intent) {
        return money(intent, "amount_received");
    }

    private static void captured(JsonNode intent, Payment payment) {
        payment.capture(received(intent));
    }

    private static void declined(JsonNode intent, String fallbackId, Payment payment) {
        payment.intent()
                .decline(
                        text(intent, "/last_payment_error/charge").orElse(fallbackId),
                        text(intent, "/last_payment_error/code").orElse("declined"));
    }

    private static void cancelled(JsonNode intent, Payment payment) {
        payment.intent().end(text(intent, "/cancellation_reason").orElse("canceled"));
    }

    /** So that answers and webhooks are read by the same code. */
    static JsonNode json(StripeObject answer) {
        return Json.MAPPER.readTree(answer.toJson());
    }

    static Money money(JsonNode object, String field) {
        String of = "Stripe reports on " + text(object, "/id").orElse("a payment") + ", but its ";
        long amount = ProviderCalls.minor(object.path(field), of + field);
        String currency = text(object, "/currency").orElse("");
        try {
            return StripeAmounts.fromStripe(amount, currency);
        } catch (IllegalArgumentException e) {
            throw new PermanentFailure(of + "currency '" + currency + "' is unknown", e);
        }
    }

    private static Optional<String> text(JsonNode object, String pointer) {
        return WebhookRequest.key(object, pointer);
    }
}
