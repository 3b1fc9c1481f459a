package no.hendelse.payments;

import java.time.Duration;
import java.time.Instant;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Setting;
import tools.jackson.databind.JsonNode;

/** What calls to every provider share. */
final class ProviderCalls {
    private static final Setting TIMEOUT = Setting.named("provider.timeout");

    /** Far inside the day for which Stripe remembers an idempotency key. */
    private static final Duration KEY_IS_SAFE = Duration.ofHours(1);

    private ProviderCalls() {}

    /** For one request. An attempt may make three. */
    static Duration timeout() {
        Duration timeout = TIMEOUT.find(Durations::parse).orElse(Duration.ofSeconds(15));
        if (timeout.isZero() || timeout.toSeconds() > 15) {
            throw TIMEOUT.invalid("must be more than zero and at most 15s");
        }
        return timeout;
    }

    /** Whether an earlier attempt may have moved money under a key that is forgotten. One that a crash ended was not counted, so age counts too. */
    static boolean mustLookFirst(Envelope job, Delivery delivery) {
        return delivery.attempt() > 1 || job.createdAt().plus(KEY_IS_SAFE).isBefore(Instant.now());
    }

    /** A positive amount from a provider's JSON, which is never guessed at. */
    static long minor(JsonNode amount, String what) {
        if (!amount.isIntegralNumber() || !amount.canConvertToLong() || amount.longValue() <= 0) {
            throw new PermanentFailure(
                    what + " is " + (amount.isMissingNode() ? "missing" : amount + " and not a positive whole number"));
        }
        return amount.longValue();
    }
}
