package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import no.hendelse.bus.operations.InstallationId;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.StripeWebhookReceived;
import no.hendelse.http.Input;
import tools.jackson.databind.JsonNode;

/** Finds the payment that one of Stripe's webhooks or balance transactions is about, and makes one for money of ours that has none. */
@ApplicationScoped
class StripeEvents {
    @Inject
    Payments payments;

    @Inject
    PaymentTable table;

    @Inject
    Checks checks;

    @Inject
    UnknownMoney unknown;

    @Inject
    InstallationId installation;

    /** A spare intent that fails or is cancelled is no news, but one that has money is. */
    void read(StripeWebhookReceived event, String intentId, JsonNode object, Instant receivedAt) {
        Optional<Consumer<Payment>> news = StripeReports.ofEvent(event.type(), event.stripeEventId(), object);
        if (news.isEmpty() || report(intentId, news.get())) {
            return;
        }
        if (event.type().startsWith("refund.")) {
            StripeReports.settledRefund(object)
                    .ifPresent(amount ->
                            unknown.refunded(intentId, object.path("id").asString(""), amount));
        } else if (event.type().equals("payment_intent.succeeded") && isOurs(object)) {
            captured(intentId, object, StripeReports.received(object), receivedAt);
        }
    }

    /** Returns false if no payment has the intent. */
    boolean report(String intentId, Consumer<Payment> news) {
        Optional<UUID> id = table.idOfIntent(Provider.STRIPE, intentId);
        id.ifPresent(known -> payments.change(known, payment -> {
            int disputes = payment.disputes().count();
            news.accept(payment);
            if (payment.disputes().count() > disputes) {
                // The payment's own checks may have ended, and its capture may be news to us.
                checks.now(payment);
                checks.start(payment);
            }
        }));
        return id.isPresent();
    }

    /**
     * Returns whether a payment now has the money.
     *
     * @param object the intent, or its charge, which has the same metadata
     */
    boolean captured(String intentId, JsonNode object, Money received, Instant at) {
        if (report(intentId, payment -> payment.capture(received))) {
            return true;
        }
        if (!isOurs(object)) {
            return false;
        }
        boolean known =
                payments.report(Provider.STRIPE, StripeReports.paymentId(object).orElseThrow(), payment -> {
                    if (payment.intent().attach(intentId)) {
                        payment.capture(received);
                    } else {
                        adopt(Payment.unclaimed(payment.bookingId(), payment.tenantId(), intentId, received));
                    }
                });
        if (known) {
            return true;
        }
        Optional<Payment> lost = StripeReports.metadata(object, StripeReports.INSTALLATION_ID)
                .flatMap(ours -> StripeReports.metadata(object, StripeReports.TENANT_ID))
                .flatMap(tenant -> StripeReports.metadata(object, StripeReports.BOOKING_ID)
                        .flatMap(Input::uuid)
                        .map(booking -> Payment.unclaimed(booking, tenant, intentId, received)));
        lost.ifPresentOrElse(this::adopt, () -> unknown.captured(Provider.STRIPE, intentId, intentId, received, at));
        return lost.isPresent();
    }

    private boolean isOurs(JsonNode object) {
        return StripeReports.paymentId(object).isPresent()
                && StripeReports.metadata(object, StripeReports.INSTALLATION_ID)
                        .map(installation.current()::equals)
                        .orElse(true);
    }

    private void adopt(Payment unclaimed) {
        payments.add(unclaimed);
        // Its refunds and disputes may have been reported while it was unknown.
        checks.now(unclaimed);
        checks.start(unclaimed);
    }
}
