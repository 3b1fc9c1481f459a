package no.hendelse.payments;

import jakarta.inject.Inject;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.StripeWebhookReceived;

@Subscriber("payments")
class PaymentsSubscriber {
    @Inject
    Payments payments;

    @Handles
    void on(BookingApproved event) {
        payments.create(event);
    }

    @Handles
    void on(StripeWebhookReceived event) {
        StripeOutcome.of(event).ifPresent(payments::apply);
    }
}
