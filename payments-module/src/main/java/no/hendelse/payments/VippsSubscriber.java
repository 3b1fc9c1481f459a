package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.Money;
import tools.jackson.databind.JsonNode;

/** Calls Vipps. A payment's id is its reference there. */
@Subscriber(value = "vipps", concurrency = 4)
class VippsSubscriber {
    @Inject
    VippsClient vipps;

    @Inject
    Payments payments;

    @Inject
    Checks checks;

    @Handles(external = true)
    Completion on(Calls.CreateAtVipps call, Envelope envelope, Delivery delivery)
            throws IOException, InterruptedException {
        JsonNode created = create(call, ProviderCalls.mustLookFirst(envelope, delivery));
        return () -> payments.change(call.paymentId(), payment -> {
            payment.attach(call.paymentId().toString());
            payment.offer(null, created.path("redirectUrl").stringValue(null));
            checks.start(payment);
        });
    }

    private JsonNode create(Calls.CreateAtVipps call, boolean mayExist) throws IOException, InterruptedException {
        try {
            return vipps.post(
                    "",
                    "create-" + call.paymentId(),
                    Map.of(
                            "amount", amount(call.amount()),
                            "paymentMethod", Map.of("type", "WALLET"),
                            "reference", call.paymentId(),
                            "userFlow", "WEB_REDIRECT",
                            "returnUrl", VippsAccount.returnUrl(Environment.current())));
        } catch (VippsClient.Refused refusal) {
            // Once the key is forgotten, the reference counts as used.
            try {
                if (mayExist) {
                    return vipps.get("/" + call.paymentId());
                }
            } catch (VippsClient.Refused unknown) {
                refusal.addSuppressed(unknown);
            }
            throw refusal;
        }
    }

    /** Vipps captures no more than it has reserved, so a repeat cannot take the money twice. */
    @Handles(external = true)
    Completion on(Calls.CaptureAtVipps call, Delivery delivery) throws IOException, InterruptedException {
        if (payments.read(
                call.paymentId(),
                payment -> payment.isBookingCancelled() || payment.state() != Payment.State.AUTHORIZED)) {
            return () -> {};
        }
        return modify(call.paymentId(), "capture", Map.of("modificationAmount", amount(call.amount())), delivery);
    }

    @Handles(external = true)
    Completion on(Calls.CancelAtVipps call, Delivery delivery) throws IOException, InterruptedException {
        return payments.read(call.paymentId(), Payment::intentId).isEmpty()
                ? () -> {}
                : modify(call.paymentId(), "cancel", Map.of(), delivery);
    }

    /** A refusal is in order if the payment has gone past this step, by an earlier attempt or in the portal. */
    private Completion modify(UUID id, String step, Map<String, ?> body, Delivery delivery)
            throws IOException, InterruptedException {
        try {
            JsonNode answer = post("/" + id + "/" + step, body, delivery);
            return () -> payments.change(id, payment -> VippsReports.applyPayment(answer, payment));
        } catch (VippsClient.Refused refusal) {
            JsonNode now = vipps.get("/" + id);
            return () -> payments.change(id, payment -> {
                VippsReports.applyPayment(now, payment);
                if (payment.state().compareTo(Payment.State.AUTHORIZED) <= 0) {
                    throw refusal;
                }
            });
        }
    }

    /** A request that was refused stays refused under its key, so a replay needs a new one. Neither step can happen twice. */
    private JsonNode post(String path, Map<String, ?> body, Delivery delivery)
            throws IOException, InterruptedException {
        try {
            return vipps.post(
                    path, UUID.nameUUIDFromBytes(delivery.id().getBytes(UTF_8)).toString(), body);
        } catch (VippsClient.Refused refusal) {
            if (delivery.attempt() == 1) {
                throw refusal;
            }
            return vipps.post(path, UUID.randomUUID().toString(), body);
        }
    }

    @Handles(external = true)
    Completion on(Calls.RefundAtVipps call, Envelope envelope, Delivery delivery)
            throws IOException, InterruptedException {
        String path = "/" + call.paymentId();
        String key = "refund-" + call.refundId();
        boolean made = ProviderCalls.mustLookFirst(envelope, delivery)
                && vipps.get(path + "/events")
                        .valueStream()
                        .anyMatch(
                                event -> key.equals(event.path("idempotencyKey").stringValue(null))
                                        && event.path("success").asBoolean(false));
        try {
            JsonNode answer = made
                    ? vipps.get(path)
                    : vipps.post(path + "/refund", key, Map.of("modificationAmount", amount(call.amount())));
            return () -> payments.change(call.paymentId(), payment -> {
                payment.refunds().answered(call.refundId(), Refund.State.SENT, null);
                VippsReports.applyPayment(answer, payment);
            });
        } catch (VippsClient.Refused refusal) {
            if (made) {
                throw refusal;
            }
            // Most often it has been refunded in the portal, which the check finds.
            return () -> payments.change(call.paymentId(), payment -> {
                payment.refunds().answered(call.refundId(), Refund.State.FAILED, refusal.getMessage());
                checks.now(payment);
            });
        }
    }

    @Handles(external = true)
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
