package no.hendelse.bus.deadletters;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.Window;
import org.jspecify.annotations.Nullable;

/**
 * Finds, replays and discards the current environment's dead letters, as the console does. Each method joins the caller's
 * transaction, or else has one of its own. An unknown subscriber or topic is an {@link InvalidRequest}.
 */
@ApplicationScoped
public class DeadLetters {
    private static final String EVENT = "select * from eventbus.outbox_events where id = :id";

    @Inject
    FailedDeliveries failed;

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    /** Which dead letters are meant, such as {@code Filter.ALL.subscriber("ledger").tenant("north")}. A filter is immutable. */
    public static final class Filter {
        /** Every dead letter. */
        public static final Filter ALL = new Filter(null, null, null, null);

        private final @Nullable String topic;
        private final @Nullable String subscriber;
        private final @Nullable String tenantId;
        private final @Nullable String eventId;

        private Filter(
                @Nullable String topic,
                @Nullable String subscriber,
                @Nullable String tenantId,
                @Nullable String eventId) {
            this.topic = topic;
            this.subscriber = subscriber;
            this.tenantId = tenantId;
            this.eventId = eventId;
        }

        /** Only this dead letter. */
        public static Filter of(DeadLetter letter) {
            return ALL.event(letter.eventId()).subscriber(letter.subscriber());
        }

        public Filter topic(String name) {
            return new Filter(requireNonNull(name), subscriber, tenantId, eventId);
        }

        public Filter subscriber(String name) {
            return new Filter(topic, requireNonNull(name), tenantId, eventId);
        }

        public Filter tenant(String id) {
            return new Filter(topic, subscriber, requireNonNull(id), eventId);
        }

        public Filter event(String id) {
            return new Filter(topic, subscriber, tenantId, requireNonNull(id));
        }

        private FailureFilter failures() {
            return new FailureFilter(topic, subscriber, tenantId, eventId, null, null, null, null);
        }
    }

    /** The newest event first. The limit may be up to 1,000. */
    public List<DeadLetter> find(Filter filter, int limit) {
        return failed.list(filter.failures(), new Window(limit, null, true)).items().stream()
                .map(dead -> new DeadLetter(
                        Environment.current(),
                        dead.eventId(),
                        dead.topic(),
                        dead.subscriber(),
                        dead.attempts(),
                        requireNonNull(dead.lastError())))
                .toList();
    }

    /** The event that has died, with its personal data. Empty if this build cannot read it, or it is no longer stored. */
    public Optional<DomainEvent> eventOf(DeadLetter letter) {
        return databases.call(database -> database.sql(EVENT)
                .with("id", letter.eventId())
                .first(row -> catalog.readIfPossible(
                        EventRows.envelope(row, database.environment()), row.getString("payload")))
                .orElse(Optional.empty()));
    }

    /** Has the dead letters run again, in order and with their whole retry schedule, and returns how many there are. */
    public long replay(Filter filter, Operator operator) {
        return failed.replay(filter.failures(), operator);
    }

    /** Gives up on the dead letters, which frees the deliveries that they hold, and returns how many there were. The operator needs a reason. */
    public long discard(Filter filter, Operator operator) {
        return failed.discard(filter.failures(), operator);
    }
}
