package no.hendelse.bus.internal.admin;

import java.time.Instant;
import java.util.List;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.operations.InvalidRequest;
import org.jspecify.annotations.Nullable;

/**
 * Picks dead letters or failing deliveries; a null matches any. {@code since} and {@code until} bound when the
 * delivery died, or began to fail.
 *
 * @param cause a {@link Causes.Group#cause()}
 * @param picked some {@link DeliveryStatus#id()}s
 */
public record FailureFilter(
        @Nullable String topic,
        @Nullable String subscriber,
        @Nullable String tenantId,
        @Nullable String eventId,
        @Nullable String cause,
        @Nullable List<String> picked,
        @Nullable Instant since,
        @Nullable Instant until) {

    public static final FailureFilter ALL = new FailureFilter(null, null, null, null, null, null, null, null);

    public FailureFilter {
        InvalidRequest.requireInOrder(since, until);
    }

    public static FailureFilter ofSubscriber(String subscriber) {
        return new FailureFilter(null, subscriber, null, null, null, null, null, null);
    }

    public static FailureFilter ofEvent(String eventId, @Nullable String subscriber) {
        return new FailureFilter(null, subscriber, null, eventId, null, null, null, null);
    }

    /** This filter, without the deliveries that died or began to fail at that moment or later. */
    public FailureFilter before(Instant moment) {
        return new FailureFilter(
                topic,
                subscriber,
                tenantId,
                eventId,
                cause,
                picked,
                since,
                until == null || until.isAfter(moment) ? moment : until);
    }

    Scope scope(KnownNames names) {
        String known = names.topic(topic);
        return new Scope(
                known == null ? null : List.of(known),
                names.subscriber(subscriber),
                KnownNames.normalOrNull(eventId),
                KnownNames.normalOrNull(cause),
                picked,
                since,
                until,
                tenantId,
                null);
    }
}
