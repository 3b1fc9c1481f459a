package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Wakeup;

/** Leaves a delivery to another node when only that node's build can handle it, as during a rolling deployment. */
final class OtherBuilds {
    /** A stored subscriber's own rows have version 0, so for such a subscriber any other subscriber's version counts. */
    private static final String KNOWN_ELSEWHERE = """
            select from eventbus.subscriptions
            where topic = :topic and (subscriber = :subscriber or :stored) and version >= :version and eventbus.is_live(seen_at)""";

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

    private final LaneServices services;
    private final SubscriberModel subscriber;

    /** By topic and version, until when the last answer holds. A backlog would otherwise cost a query for each delivery. */
    private final Map<List<Object>, Instant> leftUntil = new HashMap<>();

    OtherBuilds(LaneServices services, SubscriberModel subscriber) {
        this.services = services;
        this.subscriber = subscriber;
    }

    /** Wakes the other node if it takes the delivery. */
    synchronized boolean take(Due due) {
        Envelope event = due.envelope();
        List<Object> shape = List.of(event.topic(), event.version());
        if (Instant.now().isBefore(leftUntil.getOrDefault(shape, Instant.EPOCH))) {
            return true;
        }
        Database database = services.database();
        boolean known = database.inTransaction(() -> database.sql(KNOWN_ELSEWHERE)
                .with("subscriber", subscriber.name())
                .with("stored", subscriber.kind() == SubscriberModel.Kind.STORED)
                .with("topic", event.topic())
                .with("version", event.version())
                .exists());
        if (known) {
            leftUntil.put(shape, Instant.now().plus(BETWEEN_LOOKS));
            services.wakeups().accept(Wakeup.now(event.topic(), due.position(), List.of(subscriber.name())));
        }
        return known;
    }
}
