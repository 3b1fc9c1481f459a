package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.run.BulkChange;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.run.Scope;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.upkeep.Sweep;
import no.hendelse.bus.operations.Discards;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import org.jspecify.annotations.Nullable;

/** Lists, replays and discards dead letters. Those that a running replay has queued belong to it, and no other action takes them. */
@ApplicationScoped
public class DeadLetters {
    private static final String ONE = "dead letter";
    private static final String MANY = "dead letters";

    private static final String NEWEST_FIRST = """
            select * from eventbus.delivery_status
            where (position, subscriber) in (
                select position, subscriber from %s where (position, subscriber) < (:bound, :tie_break)
                order by position desc, subscriber desc limit :limit)
            order by position desc, subscriber desc""".formatted(Scope.DEAD_LETTERS);

    /** Actions take turns, so that each sees what the one before it has queued. */
    private static final String TAKE_TURN = "select pg_advisory_xact_lock(hashtext('hendelse.dead_letters'))";

    private static final String DISCARD = BulkChange.of(
            Scope.NOT_QUEUED,
            "state = 'discarded', generation = generation + 1, settled_at = statement_timestamp(), discard_reason = :reason");

    private static final String BY_TOPIC =
            "select subscriber, topic, count(*) as n from " + Scope.NOT_QUEUED + " group by 1, 2 order by 1, 2";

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

    /** All that the filter matches. */
    public Causes summary(FailureFilter filter, int maxGroups) {
        return databases.call(database -> Causes.read(database, Scope.DEAD_LETTERS, filter.scope(names), maxGroups));
    }

    /** Those that a replay or a discard would take. */
    public Causes preview(FailureFilter filter, int maxGroups) {
        return databases.call(database -> Causes.read(database, Scope.NOT_QUEUED, filter.scope(names), maxGroups));
    }

    /** What the handlers say will follow from a discard, each sentence with the number of dead letters that it is about. */
    public Map<String, Long> ifDiscarded(FailureFilter filter) {
        Map<String, Long> sentences = new LinkedHashMap<>();
        databases.call(database -> filter.scope(names)
                .bind(database.sql(BY_TOPIC))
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

    /** Newest event first. */
    public Page<DeliveryStatus> list(FailureFilter filter, int limit, @Nullable String cursor) {
        Window window = new Window(limit, cursor, true);
        return window.page(
                databases.call(database -> window.bind(filter.scope(names).bind(database.sql(NEWEST_FIRST)))
                        .list(Deliveries::read)),
                DeliveryStatus::id);
    }

    /** Starts a {@link Runs run} for each subscriber, and returns how many they will run again from the start of the retry schedule. */
    public long replay(FailureFilter filter, Operator operator) {
        return databases.call(database -> {
            Scope scope = filter.scope(names);
            database.sql(TAKE_TURN).run();
            List<OperatorLog.Subject> started = new ArrayList<>();
            List<Share> shares = Share.change(database, Scope.NOT_QUEUED, scope, share -> {
                Runs.Run run = runs.start(
                        RunTable.Kind.REPLAY,
                        scope.forSubscriber(share.subscriber()),
                        total -> "Replay of " + share.of(total).describe(ONE, MANY));
                started.add(run.subject());
                return run.total();
            });
            if (!shares.isEmpty()) {
                log.add(
                        operator,
                        OperatorLog.Action.REPLAY,
                        "Started a replay of " + Share.describe(shares, ONE, MANY),
                        Stream.concat(started.stream(), Share.subjects(shares)).toList());
            }
            return Share.total(shares);
        });
    }

    /** Gives up on them, which frees the deliveries that they hold, and returns how many. It needs a reason. */
    public long discard(FailureFilter filter, Operator operator) {
        String why = operator.requireReason();
        return databases.call(database -> {
            Scope scope = filter.scope(names);
            database.sql(TAKE_TURN).run();
            List<Share> shares = Share.change(
                    database,
                    Scope.NOT_QUEUED,
                    scope,
                    share -> BulkChange.run(
                            scope.forSubscriber(share.subscriber())
                                    .bind(database.sql(DISCARD))
                                    .with("reason", why),
                            events -> discards.announce(share.subscriber(), events, why)));
            if (!shares.isEmpty()) {
                Sweep.releaseUnblocked(database);
                bus.lookForWorkAfterCommit(database);
                log.add(
                        operator,
                        OperatorLog.Action.DISCARD,
                        "Discarded " + Share.describe(shares, ONE, MANY),
                        Share.subjects(shares).toList());
            }
            return Share.total(shares);
        });
    }
}
