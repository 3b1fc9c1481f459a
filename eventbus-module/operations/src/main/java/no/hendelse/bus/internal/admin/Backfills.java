package no.hendelse.bus.internal.admin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.catalog.TopicPatterns;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.EventSteps;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.SubscriberStatus;
import org.jspecify.annotations.Nullable;

/** Hands stored events to a subscriber, again or for the first time, in their original order. {@link Runs} has the progress. */
@ApplicationScoped
public class Backfills {
    private static final String TOPICS =
            "select topic from eventbus.subscriptions where subscriber = :subscriber order by 1";

    private static final String TENANT =
            "select tenant_id from eventbus.subscribers where name = :subscriber and tenant_id is not null";

    /** Discarded deliveries were given up on purpose, so an operator must know that they come back. */
    private static final String PREVIEW = """
            select outcome, count(*) as n
            from %s,
                 lateral (select (array['discarded', 'repeated', 'skipped'])[max(case state when 'discarded' then 1 when 'delivered' then 2 else 3 end)] as outcome
                          from eventbus.outbox_deliveries where event_seq = seq and subscriber || '' = :subscriber) earlier
            group by 1""".formatted(Scope.STEP_OF_HISTORY);

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    @Inject
    Catalog catalog;

    @Inject
    Runs runs;

    /**
     * Which history, for whom. {@code since} and {@code until} bound when the events were created.
     *
     * @param topic a topic or a pattern such as {@code payment.*}; null for all that the subscriber hears
     */
    public record Request(
            String subscriber,
            @Nullable String topic,
            @Nullable String tenantId,
            @Nullable String key,
            @Nullable Instant since,
            @Nullable Instant until) {
        public Request {
            InvalidRequest.requireInOrder(since, until);
        }

        public static Request ofAll(String subscriber) {
            return new Request(subscriber, null, null, null, null, null);
        }

        /** This request, without the events created at that moment or later. */
        public Request before(Instant moment) {
            return new Request(
                    subscriber, topic, tenantId, key, since, until == null || until.isAfter(moment) ? moment : until);
        }

        private String inWords() {
            return (topic == null ? "all its topics" : KnownNames.normal(topic))
                    + (tenantId == null ? "" : ", for the tenant " + tenantId)
                    + (key == null ? "" : ", with the key " + key)
                    + (since == null ? "" : ", since " + since.truncatedTo(ChronoUnit.SECONDS))
                    + (until == null ? "" : ", before " + until.truncatedTo(ChronoUnit.SECONDS));
        }
    }

    /**
     * What a backfill would do with the {@code total} events that it goes through.
     *
     * @param fresh the events that the subscriber has never had
     * @param repeated the events that the subscriber has handled, and would again
     * @param discarded the events that an operator discarded, and that the subscriber would get after all
     * @param skipped the events with an unsettled delivery, which is left as it is
     */
    public record Preview(List<String> topics, long total, long fresh, long repeated, long discarded, long skipped) {}

    public Preview preview(Request request) {
        return databases.call(database -> {
            Scope scope = scope(database, request);
            Map<String, Long> counts = new HashMap<>();
            EventSteps.forEach(
                    database,
                    scope.bind(database.sql(PREVIEW)),
                    step -> step.list(row -> counts.merge(
                            requireNonNullElse(row.getString("outcome"), "fresh"), row.getLong("n"), Long::sum)));
            return new Preview(
                    requireNonNull(scope.topics()),
                    counts.values().stream().mapToLong(n -> n).sum(),
                    counts.getOrDefault("fresh", 0L),
                    counts.getOrDefault("repeated", 0L),
                    counts.getOrDefault("discarded", 0L),
                    counts.getOrDefault("skipped", 0L));
        });
    }

    public Runs.Run start(Request request, Operator operator) {
        return databases.call(database -> {
            Scope scope = scope(database, request);
            LongFunction<String> what = total -> OperatorLog.count(total, "event", "events") + " to "
                    + scope.subscriber() + ", on " + request.inWords();
            return runs.startAndLog(RunTable.Kind.BACKFILL, scope, what, operator);
        });
    }

    /** Whether a running node has the subscriber, and the subscriber hears a topic that has a history. */
    public boolean isPossible(SubscriberStatus subscriber) {
        return !subscriber.removed() && subscriber.topics().stream().anyMatch(this::isHistory);
    }

    private boolean isHistory(String topic) {
        return catalog.topic(topic).map(Topic::isHistory).orElse(true);
    }

    Scope scope(Database database, Request request) {
        String subscriber = names.subscriber(request.subscriber());
        List<String> heard = database.sql(TOPICS).with("subscriber", subscriber).list(row -> row.getString(1)).stream()
                .filter(this::isHistory)
                .toList();
        String pattern = requireNonNullElse(request.topic(), "*");
        List<String> topics = heard.stream()
                .filter(topic -> TopicPatterns.matches(pattern, topic))
                .toList();
        if (topics.isEmpty()) {
            throw new InvalidRequest(
                    heard.isEmpty()
                            ? "subscriber " + subscriber
                                    + " handles only jobs or recurring topics, and those never run a second time"
                            : "topic '" + pattern + "' is none of the events that a backfill can hand to " + subscriber
                                    + ": " + String.join(", ", heard));
        }
        String tenant = database.sql(TENANT)
                .with("subscriber", subscriber)
                .first(row -> row.getString(1))
                .orElse(request.tenantId());
        if (request.tenantId() != null && !request.tenantId().equals(tenant)) {
            throw new InvalidRequest("tenantId is '" + request.tenantId() + "', and " + subscriber
                    + " gets only the events of " + tenant);
        }
        String key = request.key() == null ? null : Events.asStored(request.key());
        return new Scope(topics, subscriber, null, null, null, request.since(), request.until(), tenant, key);
    }
}
