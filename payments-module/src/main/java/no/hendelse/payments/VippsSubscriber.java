package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Handles;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.Money;
import tools.jackson.databind.JsonNode;

/** Calls Vipps. A payment's id is its reference there. */
@Subscriber(value = "vipps", concurrency = 4)
class VippsSubscriber {
    /** On the default schedule that is after six and a half hours, and before the capture would be a dead letter. */
    private static final int ATTEMPTS_WITHOUT_FUNDS = 5;

    @Inject
    VippsClient vipps;

    @Inject
    Payments payments;

    @Inject
    Checks checks;

    @Inject
    RefundHold hold;

    @Handles(external = true, ifDiscarded = DiscardedCalls.CREATE)
    Completion on(Calls.CreateAtVipps call, Delivery delivery) throws IOException, InterruptedException {
        try {
            JsonNode created = create(call, delivery);
            return () -> payments.change(call.paymentId(), payment -> {
                payment.intent().attach(call.paymentId().toString());
                payment.intent().offer(null, created.path("redirectUrl").stringValue(null));
                checks.start(payment);
            });
        } catch (VippsClient.Refused refusal) {
            return () -> payments.change(
                    call.paymentId(), payment -> payment.intent().refuse(requireNonNull(refusal.getMessage())));
        }
    }

    private JsonNode create(Calls.CreateAtVipps call, Delivery delivery) throws IOException, InterruptedException {
        Map<String, Object> payment = new HashMap<>(Map.of(
                "amount", amount(call.amount()),
                "paymentMethod", Map.of("type", "WALLET"),
                "reference", call.paymentId(),
                "userFlow", "WEB_REDIRECT",
                "returnUrl", VippsAccount.returnUrl(Environment.current())));
        Optional.ofNullable(call.description()).ifPresent(text -> payment.put("paymentDescription", text));
        try {
            return post("", "create-" + call.paymentId(), payment, delivery);
        } catch (VippsClient.Refused refusal) {
            // An earlier attempt may have made it, under a key that is forgotten.
            try {
                return vipps.get("/" + call.paymentId());
            } catch (PermanentFailure unknown) {
                refusal.addSuppressed(unknown);
                throw refusal;
            }
        }
    }

    /** Vipps captures no more than it has reserved, so a repeat cannot take the money twice. */
    @Handles(external = true, ifDiscarded = DiscardedCalls.CAPTURE)
    Completion on(Calls.CaptureAtVipps call, Delivery delivery) throws IOException, InterruptedException {
        if (payments.read(
                call.paymentId(),
                payment -> !payment.intent().isWanted() || payment.state() != PaymentState.AUTHORIZED)) {
            return () -> {};
        }
        try {
            return modify(call.paymentId(), "capture", Map.of("modificationAmount", amount(call.amount())), delivery);
        } catch (VippsClient.Refused refusal) {
            return afterRefusal(
                    call.paymentId(), payment -> payment.intent().refuse(requireNonNull(refusal.getMessage())));
        } catch (VippsClient.NotNow rejection) {
            if (!rejection.mayLast() || delivery.attempt() < ATTEMPTS_WITHOUT_FUNDS) {
                throw rejection;
            }
            return afterRefusal(
                    call.paymentId(), payment -> payment.intent().refuse(requireNonNull(rejection.getMessage())));
        }
    }

    @Handles(external = true, ifDiscarded = DiscardedCalls.CANCEL)
    Completion on(Calls.CancelAtVipps call, Delivery delivery) throws IOException, InterruptedException {
        if (payments.read(call.paymentId(), Payment::intentId).isEmpty()) {
            return () -> {};
        }
        try {
            return modify(call.paymentId(), "cancel", Map.of(), delivery);
        } catch (VippsClient.Refused refusal) {
            // A reservation that nobody captures lapses. A payment that is not authorized yet is cancelled when it is.
            return afterRefusal(call.paymentId(), payment -> {
                if (payment.state() == PaymentState.AUTHORIZED) {
                    payment.intent().end("cancelled");
                }
            });
        }
    }

    private Completion modify(UUID id, String step, Map<String, ?> body, Delivery delivery)
            throws IOException, InterruptedException {
        JsonNode answer = post(
                "/" + id + "/" + step,
                UUID.nameUUIDFromBytes(delivery.id().getBytes(UTF_8)).toString(),
                body,
                delivery);
        return () -> payments.change(id, payment -> VippsReports.applyPayment(answer, payment));
    }

    /** The payment may have gone past the step, by an earlier attempt or in the portal, so its state is read first. */
    private Completion afterRefusal(UUID id, Consumer<Payment> outcome) throws IOException, InterruptedException {
        JsonNode now = vipps.get("/" + id);
        return () -> payments.change(id, payment -> {
            VippsReports.applyPayment(now, payment);
            outcome.accept(payment);
        });
    }

    /** For a step that cannot happen twice. One that was turned down stays so under its key, so a later attempt then takes a new one. */
    private JsonNode post(String path, String key, Map<String, ?> body, Delivery delivery)
            throws IOException, InterruptedException {
        try {
            return vipps.post(path, key, body);
        } catch (VippsClient.Refused | VippsClient.NotNow turnedDown) {
            if (delivery.attempt() == 1) {
                throw turnedDown;
            }
            return vipps.post(path, UUID.randomUUID().toString(), body);
        }
    }

    @Handles(external = true, ifDiscarded = DiscardedCalls.REFUND)
    Completion on(Calls.RefundAtVipps call, Envelope envelope, Delivery delivery)
            throws IOException, InterruptedException {
        String path = "/" + call.paymentId();
        boolean cautious =
                payments.read(call.paymentId(), payment -> payment.refunds().isCautious(call.refundId()));
        if ((cautious || ProviderCalls.mustLookFirst(envelope, delivery))
                && vipps.get(path + "/events")
                        .valueStream()
                        .anyMatch(event -> event.path("idempotencyKey")
                                        .stringValue("")
                                        .contains(call.refundId().toString())
                                && event.path("success").asBoolean(false))) {
            return refunded(call, vipps.get(path));
        }
        if (cautious && isOvertaken(call, vipps.get(path))) {
            return () -> {};
        }
        hold.check(envelope, cautious);
        String key = payments.read(
                call.paymentId(),
                payment -> payment.refunds().find(call.refundId()).orElseThrow().idempotencyKey());
        try {
            return refunded(
                    call, vipps.post(path + "/refund", key, Map.of("modificationAmount", amount(call.amount()))));
        } catch (VippsClient.NotNow rejection) {
            payments.changeNow(
                    call.paymentId(),
                    payment -> payment.refunds().find(call.refundId()).ifPresent(Refund::reject));
            throw rejection;
        } catch (VippsClient.Refused refusal) {
            // Most often it has been refunded in the portal, which the check finds.
            return () -> payments.change(call.paymentId(), payment -> {
                payment.refunds().answered(call.refundId(), Refund.State.FAILED, refusal.getMessage());
                checks.now(payment);
            });
        }
    }

    private boolean isOvertaken(Calls.RefundAtVipps call, JsonNode now) {
        payments.changeNow(call.paymentId(), payment -> {
            VippsReports.applyPayment(now, payment);
            payment.refunds().dropIfOvertaken(call.refundId());
        });
        return !payments.read(call.paymentId(), payment -> payment.refunds().isRequested(call.refundId()));
    }

    private Completion refunded(Calls.RefundAtVipps call, JsonNode answer) {
        return () -> payments.change(call.paymentId(), payment -> {
            payment.refunds().answered(call.refundId(), Refund.State.SENT, null);
            VippsReports.applyPayment(answer, payment);
        });
    }

    @Handles(external = true, ifDiscarded = DiscardedCalls.CHECK)
    Completion on(Calls.CheckAtVipps call) throws IOException, InterruptedException {
        JsonNode now = vipps.get("/" + call.paymentId());
        return () -> payments.change(call.paymentId(), payment -> {
            VippsReports.applyPayment(now, payment);
            checks.after(payment, call.round());
        });
    }

    private static Map<String, ?> amount(Money money) {
        return Map.of("currency", money.currency(), "value", money.minor());
    }
}
