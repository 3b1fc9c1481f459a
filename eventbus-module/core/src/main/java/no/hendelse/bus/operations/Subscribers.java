package no.hendelse.bus.operations;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.RetrySchedule;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.relay.Subscriptions;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Sql;
import no.hendelse.bus.support.Durations;

/** The subscribers: pausing them, and retiring what the code no longer has. Only an operator can tell a removal from a rollback. */
@ApplicationScoped
public class Subscribers {
    private static final Logger LOG = Logger.getLogger(Subscribers.class.getName());

    private static final String ALL = """
            select name, paused, paused_because, paused_at, not eventbus.is_live(seen_at) as removed,
                   (select max(s.seen_at) from eventbus.subscriptions s
                    where subscriber = name and not eventbus.is_live(s.seen_at)) as unhandled_since,
                   array(select topic from eventbus.subscriptions where subscriber = name order by 1) as topics,
                   array(select topic from eventbus.subscriptions s
                         where subscriber = name and not eventbus.is_live(s.seen_at) order by 1) as unhandled
            from eventbus.subscribers order by name""";

    /** An endpoint's days of failure count anew. */
    private static final String PAUSE = """
            with changed as (
                update eventbus.subscribers
                set paused = :paused, paused_because = null, paused_at = case when :paused then statement_timestamp() end
                where name = :name and paused <> :paused
                returning name
            ), forgiven as (
                update eventbus.endpoints set failing_since = null where 'endpoint.' || id in (select name from changed)
            )
            select from changed""";

    private static final int RETIRE_STEP = 20_000;

    private static final String DISCARD = """
            update eventbus.outbox_deliveries
            set state = 'discarded', generation = generation + 1, due_at = null,
                settled_at = statement_timestamp(), discard_reason = :reason
            where (position, subscriber) in (
                select position, subscriber from eventbus.outbox_deliveries
                where subscriber = :name and topic = any (:topics::text[]) and settled_at is null
                limit :limit for no key update)""";

    private static final String UNSUBSCRIBE =
            "delete from eventbus.subscriptions where subscriber = :name and topic = any (:topics::text[])";

    @Inject
    Transactions transactions;

    @Inject
    Workloads workloads;

    @Inject
    KnownNames names;

    @Inject
    OperatorLog log;

    @Inject
    Bus bus;

    public List<SubscriberStatus> all() {
        return all(workloads.now());
    }

    /** The same with every count at zero, which is quicker. */
    public List<SubscriberStatus> withoutCounts() {
        return all(new Workload(List.of()));
    }

    /** The same, from counts that the caller has already. */
    public List<SubscriberStatus> all(Workload workload) {
        Map<String, Counts> counts = workload.by(Workload.Load::subscriber);
        return transactions.call(database -> database.sql(ALL).list(row -> {
            String name = row.getString("name");
            Counts own = counts.getOrDefault(name, Counts.NONE);
            return new SubscriberStatus(
                    name,
                    Sql.texts(row, "topics"),
                    Sql.texts(row, "unhandled"),
                    Sql.instantOrNull(row, "unhandled_since"),
                    row.getBoolean("removed"),
                    row.getBoolean("paused"),
                    row.getString("paused_because"),
                    Sql.instantOrNull(row, "paused_at"),
                    own.unsettled(),
                    own,
                    bus.subscriber(database.environment(), name)
                            .map(Subscribers::settings)
                            .orElse(null));
        }));
    }

    /** Refuses a name that is not a subscriber's. */
    public SubscriberStatus get(String typed) {
        String name = names.subscriber(typed);
        return all().stream()
                .filter(status -> status.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static SubscriberStatus.Settings settings(SubscriberModel subscriber) {
        return new SubscriberStatus.Settings(
                subscriber.order().name().toLowerCase(Locale.ROOT),
                subscriber.concurrency(),
                subscriber.batch(),
                Durations.format(subscriber.timeout()),
                subscriber
                        .retries()
                        .orElseGet(() -> RetrySchedule.configured(Environment.current()))
                        .toString());
    }

    /** No attempt starts on any node once this has returned. Its deliveries are still made, and wait. */
    public void pause(String typed, Operator operator) {
        setPaused(typed, true, operator);
    }

    /** Goes on in order with what has waited. */
    public void resume(String typed, Operator operator) {
        setPaused(typed, false, operator);
    }

    private void setPaused(String typed, boolean paused, Operator operator) {
        transactions.call(database -> {
            String name = names.subscriber(typed);
            // Nothing is sent during a pause, so it is the sweep that finds the work afterwards.
            database.afterCommit(() -> bus.tick(database.environment()));
            return database.sql(PAUSE)
                    .with("name", name)
                    .with("paused", paused)
                    .first(row -> true)
                    .map(changed -> log.add(
                            operator,
                            paused ? OperatorLog.Action.PAUSE : OperatorLog.Action.RESUME,
                            (paused ? "Paused " : "Resumed ") + name,
                            List.of(OperatorLog.Subject.subscriber(requireNonNull(name)))));
        });
    }

    /** Ends a subscriber's unhandled topics, or all of it if it was removed, and returns how many deliveries that discards. */
    public int retire(String typed, Operator operator) {
        String why = operator.requireReason();
        return transactions.call(database -> {
            SubscriberStatus subscriber = get(typed);
            if (subscriber.unhandledTopics().isEmpty() && !subscriber.removed()) {
                throw new InvalidRequest("subscriber " + subscriber.name()
                        + " has nothing to retire: a node has handled each of its topics in the last 30 s");
            }
            int discarded = unsubscribe(database, subscriber.name(), subscriber.unhandledTopics(), why);
            if (subscriber.removed()) {
                new Subscriptions(database).remove(subscriber.name());
                database.afterCommit(() -> forget(database.environment(), subscriber.name()));
            }
            log.add(
                    operator,
                    OperatorLog.Action.RETIRE,
                    "Retired " + subscriber.name() + " from " + String.join(", ", subscriber.unhandledTopics())
                            + ", which discarded " + OperatorLog.count(discarded, "delivery", "deliveries"),
                    List.of(OperatorLog.Subject.subscriber(subscriber.name())));
            return discarded;
        });
    }

    private void forget(Environment environment, String retired) {
        try {
            bus.forget(environment, retired);
        } catch (RuntimeException e) {
            LOG.warning("The broker keeps the queue of the retired subscriber " + retired
                    + ", which gets no more messages: " + e);
        }
    }

    /** Ends a subscriber that no code declares, such as an endpoint, and returns how many deliveries that discards. */
    public int remove(String name, Operator operator) {
        return transactions.call(database -> {
            int discarded = unsubscribe(database, name, get(name).topics(), operator.requireReason());
            new Subscriptions(database).remove(name);
            log.add(
                    operator,
                    OperatorLog.Action.DELETE,
                    "Deleted " + name + ", which discarded " + OperatorLog.count(discarded, "delivery", "deliveries"),
                    List.of(OperatorLog.Subject.subscriber(name)));
            return discarded;
        });
    }

    private static int unsubscribe(Database database, String name, List<String> topics, String reason) {
        String[] ended = topics.toArray(String[]::new);
        Sql step = database.sql(DISCARD)
                .with("name", name)
                .with("topics", ended)
                .with("reason", reason)
                .with("limit", RETIRE_STEP);
        int discarded = untilDone(step);
        // So that the relay adds no delivery behind our back. Only now, since every node's relay waits for it.
        Relay.lock(database);
        discarded += untilDone(step);
        database.sql(UNSUBSCRIBE).with("name", name).with("topics", ended).update();
        return discarded;
    }

    private static int untilDone(Sql step) {
        return IntStream.generate(step::update).takeWhile(count -> count > 0).sum();
    }
}
