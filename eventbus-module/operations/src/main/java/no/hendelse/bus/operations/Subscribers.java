package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.RetrySchedule;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.upkeep.Subscriptions;
import no.hendelse.bus.operations.OperatorLog.Action;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.Durations;

/** The subscribers: pausing them, and retiring what the code no longer has. Only an operator can tell a removal from a rollback. */
@ApplicationScoped
public class Subscribers {

    private static final String ALL = """
            select name, paused, paused_because, paused_at, breaker_opened_at, rebuild_to is not null as rebuilding,
                   not eventbus.is_live(seen_at) as removed,
                   case when throttled_until > statement_timestamp() then throttled_until end as throttled_until,
                   unhandled_since, coalesce(topics, '{}') as topics, coalesce(unhandled, '{}') as unhandled
            from eventbus.subscribers left join (
                select subscriber as name, array_agg(topic order by topic) as topics,
                       array_agg(topic order by topic) filter (where not eventbus.is_live(seen_at)) as unhandled,
                       max(seen_at) filter (where not eventbus.is_live(seen_at)) as unhandled_since
                from eventbus.subscriptions group by 1) heard using (name)
            order by name""";

    /** An endpoint's days of failure count anew. */
    private static final String PAUSE = """
            with changed as (
                update eventbus.subscribers
                set paused = :paused, paused_because = null, throttled_until = '-infinity',
                    paused_at = case when :paused then statement_timestamp() end
                where name = :name and paused <> :paused
                returning name
            ), forgiven as (
                update eventbus.endpoints set failing_since = null where 'endpoint.' || id in (select name from changed)
            )
            select from changed""";

    private static final String NAMES = "select name from eventbus.subscribers order by name";

    private static final String UNSUBSCRIBE =
            "delete from eventbus.subscriptions where subscriber = :name and topic = any (:topics::text[])";

    @Inject
    Databases databases;

    @Inject
    Workloads workloads;

    @Inject
    OperatorLog log;

    @Inject
    Bus bus;

    @Inject
    Catalog catalog;

    @Inject
    Discards discards;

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
        return databases.call(database -> database.sql(ALL).list(row -> {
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
                    Sql.instantOrNull(row, "throttled_until"),
                    Sql.instantOrNull(row, "breaker_opened_at"),
                    row.getBoolean("rebuilding"),
                    own.unsettled(),
                    own,
                    bus.subscriber(database.environment(), name)
                            .map(this::settings)
                            .orElse(null));
        }));
    }

    /** Refuses a name that is not a subscriber's. */
    public SubscriberStatus get(String typed) {
        String name = name(typed);
        return all().stream()
                .filter(status -> status.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public List<String> names() {
        return databases.call(database -> database.sql(NAMES).list(row -> row.getString("name")));
    }

    /** The name as it is stored. Refuses one that is not a subscriber's. */
    public String name(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        List<String> known = names();
        if (!known.contains(name)) {
            throw new InvalidRequest(
                    "subscriber '" + typed + "' is unknown; the subscribers are " + String.join(", ", known));
        }
        return name;
    }

    private SubscriberStatus.Settings settings(SubscriberModel subscriber) {
        return new SubscriberStatus.Settings(
                subscriber.order().name().toLowerCase(Locale.ROOT),
                subscriber.concurrency(),
                subscriber.batch(),
                Durations.format(subscriber.timeout()),
                subscriber
                        .retries()
                        .orElseGet(() -> RetrySchedule.configured(Environment.current()))
                        .toString(),
                subscriber.limits().rate().isEmpty()
                        ? null
                        : subscriber.limits().rate(),
                subscriber.limits().breaker(),
                catalog.rebuildable(subscriber.name()).isPresent());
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
        databases.call(database -> {
            String name = name(typed);
            if (!paused) {
                bus.lookForWorkAfterCommit(database);
            }
            boolean changed = database.sql(PAUSE)
                    .with("name", name)
                    .with("paused", paused)
                    .exists();
            if (changed) {
                log.add(
                        operator,
                        paused ? Action.PAUSE : Action.RESUME,
                        (paused ? "Paused " : "Resumed ") + name,
                        name);
            }
            return changed;
        });
    }

    /** Ends a subscriber's unhandled topics, or all of it if it was removed, and returns how many deliveries that discards. */
    public int retire(String typed, Operator operator) {
        String why = operator.requireReason();
        return databases.call(database -> {
            SubscriberStatus subscriber = get(typed);
            if (subscriber.unhandledTopics().isEmpty() && !subscriber.removed()) {
                throw new InvalidRequest("subscriber " + subscriber.name()
                        + " has nothing to retire: a node has handled each of its topics in the last 30 s");
            }
            int discarded = unsubscribe(database, subscriber.name(), subscriber.unhandledTopics(), why);
            if (subscriber.removed()) {
                new Subscriptions(database).remove(subscriber.name());
                database.afterCommit(() -> bus.forget(database.environment(), subscriber.name()));
            }
            String summary = "Retired " + subscriber.name() + " from " + String.join(", ", subscriber.unhandledTopics())
                    + ", which discarded " + OperatorLog.count(discarded, "delivery", "deliveries");
            log.add(operator, Action.RETIRE, summary, subscriber.name());
            return discarded;
        });
    }

    /** Ends a subscriber that no code declares, such as an endpoint, and returns how many deliveries that discards. */
    public int remove(String name, String reason) {
        return databases.call(database -> {
            int discarded = unsubscribe(database, name, get(name).topics(), reason);
            new Subscriptions(database).remove(name);
            return discarded;
        });
    }

    private int unsubscribe(Database database, String name, List<String> topics, String reason) {
        DeliveryTable table = new DeliveryTable(database);
        Consumer<List<Long>> announce = events -> discards.announce(name, events, reason);
        int discarded = table.discardUnsettled(name, topics, reason, announce);
        // The relay stops only for what it has made meanwhile, since every subscriber waits for it.
        Relay.lock(database);
        discarded += table.discardUnsettled(name, topics, reason, announce);
        database.sql(UNSUBSCRIBE).with("name", name).with("topics", topics).update();
        bus.lookForWorkAfterCommit(database);
        return discarded;
    }
}
