package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Discards;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;

/**
 * Lists, replays and discards dead letters, and retries or discards the failing deliveries that may become dead letters.
 * A dead letter that a running replay has queued belongs to that replay, and no other action takes it.
 */
@ApplicationScoped
public class FailedDeliveries {
    private static final String ONE = "dead letter";
    private static final String MANY = "dead letters";

    private static final String NEWEST_FIRST = """
            select * from eventbus.delivery_status
            where (position, subscriber) in (
                select position, subscriber from %s where (position, subscriber) < (:bound, :tie_break)
                order by position desc, subscriber desc limit :limit)
            order by position desc, subscriber desc""".formatted(Scope.DEAD_LETTERS);

    /** Actions take turns, so that each action sees which dead letters the previous action has queued. */
    private static final String TAKE_TURN = "select pg_advisory_xact_lock(hashtext('hendelse.dead_letters'))";

    private static final String BY_TOPIC =
            "select subscriber, topic, count(*) as n from %s group by 1, 2 order by 1, 2";

    /** Ends a subscriber's wait after throttling. If its breaker is open, the next probe starts at once. */
    private static final String END_REST = """
            update eventbus.subscribers
            set throttled_until = '-infinity', next_start = case when breaker_opened_at is null then next_start else 'epoch' end
            where name = any (:names::text[]) and (isfinite(throttled_until) or breaker_opened_at is not null)""";

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    @Inject
    OperatorLog log;

    @Inject
    Runs runs;

    @Inject
    Bus bus;

    @Inject
    Discards discards;

    /** All dead letters that the filter matches. */
    public Causes summary(FailureFilter filter, int maxGroups) {
        return databases.call(database -> Causes.read(database, Scope.DEAD_LETTERS, filter.scope(names), maxGroups));
    }

    /** The dead letters that a replay or a discard would take. */
    public Causes preview(FailureFilter filter, int maxGroups) {
        return databases.call(database -> Causes.read(database, Scope.NOT_QUEUED, filter.scope(names), maxGroups));
    }

    /** What the handlers say will follow from a discard, each sentence with the number of deliveries that it is about. */
    public Map<String, Long> ifDiscarded(FailureFilter filter, boolean failing) {
        Map<String, Long> sentences = new LinkedHashMap<>();
        databases.call(database -> filter.scope(names)
                .bind(database.sql(BY_TOPIC.formatted(discardable(failing))))
                .list(row -> {
                    String topic = row.getString("topic");
                    String sentence = bus.subscriber(database.environment(), row.getString("subscriber"))
                            .map(subscriber -> subscriber.handlers().get(topic))
                            .map(Handler::ifDiscarded)
                            .orElse("");
                    return sentences.merge(sentence, row.getLong("n"), Long::sum);
                }));
        sentences.remove("");
        return sentences;
    }

    /** Newest event first, so the window must be descending. */
    public Page<DeliveryStatus> list(FailureFilter filter, Window window) {
        return window.page(
                databases.call(database -> filter.scope(names)
                        .bind(window.query(database::sql, NEWEST_FIRST))
                        .list(Deliveries::read)),
                DeliveryStatus::id);
    }

    /** Starts a {@link Runs run} for each subscriber, and returns how many dead letters will start their retry schedule anew. */
    public long replay(FailureFilter filter, Operator operator) {
        return databases.call(database -> {
            Scope scope = filter.scope(names);
            database.sql(TAKE_TURN).run();
            List<OperatorLog.Subject> about = new ArrayList<>();
            List<SubscriberPart> parts = SubscriberPart.change(database, Scope.NOT_QUEUED, scope, part -> {
                Runs.Run run = runs.start(
                        RunTable.Kind.REPLAY,
                        scope.forSubscriber(part.subscriber()),
                        total -> "Replay of " + part.of(total).describe(ONE, MANY));
                about.add(run.subject());
                return run.total();
            });
            if (!parts.isEmpty()) {
                about.addAll(SubscriberPart.subjects(parts));
                String what = SubscriberPart.describe(parts, ONE, MANY);
                log.add(operator, OperatorLog.Action.REPLAY, "Started a replay of " + what, about);
            }
            return SubscriberPart.total(parts);
        });
    }

    /** Gives up on dead letters, which frees the deliveries that they hold, and returns how many. It needs a reason. */
    public long discard(FailureFilter filter, Operator operator) {
        return discard(filter, false, operator);
    }

    /** With {@code failing} it discards failing deliveries instead, except those whose handler is running. */
    public long discard(FailureFilter filter, boolean failing, Operator operator) {
        String why = operator.requireReason();
        return databases.call(database -> {
            Scope scope = filter.scope(names);
            DeliveryTable table = new DeliveryTable(database);
            database.sql(TAKE_TURN).run();
            List<SubscriberPart> parts = SubscriberPart.change(
                    database,
                    discardable(failing),
                    scope,
                    part -> table.discard(
                            scope.forSubscriber(part.subscriber()),
                            failing,
                            why,
                            events -> discards.announce(part.subscriber(), events, why)));
            if (!parts.isEmpty()) {
                bus.lookForWorkAfterCommit(database);
                String what = failing
                        ? SubscriberPart.describe(parts, "failing delivery", "failing deliveries")
                        : SubscriberPart.describe(parts, ONE, MANY);
                log.add(operator, OperatorLog.Action.DISCARD, "Discarded " + what, SubscriberPart.subjects(parts));
            }
            return SubscriberPart.total(parts);
        });
    }

    /** All failing deliveries that the filter matches. */
    public Causes summaryOfFailing(FailureFilter filter, int maxGroups) {
        return databases.call(database -> Causes.read(database, Scope.FAILING, filter.scope(names), maxGroups));
    }

    /** Makes failing deliveries due now, except those with an attempt under way, and returns how many. */
    public long retryFailing(FailureFilter filter, Operator operator) {
        return databases.call(database -> {
            List<SubscriberPart> parts = makeDue(database, filter);
            if (!parts.isEmpty()) {
                String what = SubscriberPart.describe(parts, "failing delivery", "failing deliveries");
                log.add(operator, OperatorLog.Action.RETRY, "Retried " + what, SubscriberPart.subjects(parts));
            }
            return SubscriberPart.total(parts);
        });
    }

    /** Makes all of one subscriber's failing deliveries due now. The caller writes the log entry. */
    public long retryAllOf(String subscriber) {
        return databases.call(
                database -> SubscriberPart.total(makeDue(database, FailureFilter.ofSubscriber(subscriber))));
    }

    private List<SubscriberPart> makeDue(Database database, FailureFilter filter) {
        Scope scope = filter.scope(names);
        bus.lookForWorkAfterCommit(database);
        List<SubscriberPart> parts = SubscriberPart.change(
                database,
                Scope.WAITING_FOR_RETRY,
                scope,
                part -> new DeliveryTable(database).retry(scope.forSubscriber(part.subscriber())));
        List<String> subscribers = scope.subscriber() != null
                ? List.of(scope.subscriber())
                : parts.stream().map(SubscriberPart::subscriber).toList();
        database.sql(END_REST).with("names", subscribers).update();
        return parts;
    }

    private static String discardable(boolean failing) {
        return failing ? Scope.WAITING_FOR_RETRY : Scope.NOT_QUEUED;
    }
}
