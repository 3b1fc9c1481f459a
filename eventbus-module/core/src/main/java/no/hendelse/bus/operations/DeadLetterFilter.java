package no.hendelse.bus.operations;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks dead letters; a null matches any. {@code since} and {@code until} bound when the delivery died.
 *
 * @param cause a {@link DeadLetters.Group#cause()}
 * @param picked some {@link DeliveryStatus#id()}s
 */
public record DeadLetterFilter(
        @Nullable String topic,
        @Nullable String subscriber,
        @Nullable String eventId,
        @Nullable String cause,
        @Nullable List<String> picked,
        @Nullable Instant since,
        @Nullable Instant until) {

    public static final DeadLetterFilter ALL = new DeadLetterFilter(null, null, null, null, null, null, null);

    public DeadLetterFilter {
        InvalidRequest.requireInOrder(since, until);
    }
}
