package no.hendelse.payments;

import static java.util.Objects.requireNonNull;

import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.net.RequestOptions;
import com.stripe.param.PaymentIntentCreateParams;
import jakarta.inject.Inject;
import java.util.Locale;
import java.util.Objects;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Handles;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;

/** Asks Stripe for intents. A subscriber of its own, so that a slow Stripe does not delay the webhooks. */
@Subscriber(value = "stripe", concurrency = 4, timeout = "30s")
class StripeIntents {
    static final String PAYMENT_ID = "hendelse_payment_id";

    @Inject
    StripeAccounts accounts;

    @Inject
    Payments payments;

    /**
     * Stripe forgets an idempotency key after a day, so a later retry may make a second intent. That moves no money:
     * only the one whose client secret we stored can be paid.
     */
    @Handles(external = true)
    Completion on(CreateStripeIntent request) throws StripeException {
        PaymentIntentCreateParams intent = PaymentIntentCreateParams.builder()
                .setAmount(StripeAmounts.toStripe(request.amount()))
                .setCurrency(request.amount().currency().toLowerCase(Locale.ROOT))
                .putMetadata(PAYMENT_ID, request.paymentId().toString())
                .putMetadata("hendelse_booking_id", request.bookingId().toString())
                .build();
        RequestOptions options = RequestOptions.builder()
                .setIdempotencyKey("intent-" + request.paymentId())
                .build();
        try {
            PaymentIntent created =
                    accounts.client(Environment.current()).v1().paymentIntents().create(intent, options);
            return () -> payments.attach(
                    request.paymentId(),
                    requireNonNull(created.getId(), "Stripe's answer has no id"),
                    created.getClientSecret());
        } catch (InvalidRequestException e) {
            // Such as an amount below Stripe's minimum. The same request would get the same answer.
            if (Objects.equals(e.getStatusCode(), 400) && e.getParam() != null) {
                throw new PermanentFailure("Stripe refused the intent's " + e.getParam() + ": " + e.getMessage(), e);
            }
            throw e;
        }
    }
}
