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

/** Finds the payment that one of Stripe's webhooks is about, and makes one for money of ours that has none. */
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

    void read(StripeWebhookReceived event, String intentId, JsonNode object, Instant receivedAt) {
        StripeReports.ofEvent(event.type(), event.stripeEventId(), object)
                .ifPresent(report -> table.idOfIntent(Provider.STRIPE, intentId)
                        .ifPresentOrElse(
                                id -> payments.change(id, payment -> apply(report, payment)),
                                () -> readUnknown(event.type(), intentId, object, receivedAt)));
    }

    private void apply(Consumer<Payment> report, Payment payment) {
        int disputes = payment.disputes().count();
        report.accept(payment);
        if (payment.disputes().count() > disputes) {
            // The payment's own checks may have ended, and its capture may be news to us.
            checks.now(payment);
            checks.start(payment);
        }
    }

    /** A spare intent that fails or is cancelled is no news, but one that has money is. */
    private void readUnknown(String type, String intentId, JsonNode object, Instant receivedAt) {
        if (type.startsWith("refund.")) {
            StripeReports.settledRefund(object)
                    .ifPresent(amount ->
                            unknown.refunded(intentId, object.path("id").asString(""), amount));
        }
        Optional<UUID> paymentId = StripeReports.paymentId(object);
        Optional<String> madeBy = StripeReports.metadata(object, StripeReports.INSTALLATION_ID);
        if (!type.equals("payment_intent.succeeded")
                || paymentId.isEmpty()
                || !madeBy.map(installation.current()::equals).orElse(true)) {
            return;
        }
        Money received = StripeReports.received(object);
        boolean known = payments.report(Provider.STRIPE, paymentId.get(), payment -> {
            if (payment.attach(intentId)) {
                payment.capture(received);
            } else {
                adopt(Payment.unclaimed(payment.bookingId(), payment.tenantId(), intentId, received));
            }
        });
        if (!known) {
            madeBy.flatMap(ours -> StripeReports.metadata(object, StripeReports.TENANT_ID))
                    .flatMap(tenant -> StripeReports.metadata(object, StripeReports.BOOKING_ID)
                            .flatMap(Input::uuid)
                            .map(booking -> Payment.unclaimed(booking, tenant, intentId, received)))
                    .ifPresentOrElse(
                            this::adopt,
                            () -> unknown.captured(Provider.STRIPE, intentId, intentId, received, receivedAt));
        }
    }

    private void adopt(Payment unclaimed) {
        payments.add(unclaimed);
        // Its refunds and disputes may have been reported while it was unknown.
        checks.now(unclaimed);
        checks.start(unclaimed);
    }
}
