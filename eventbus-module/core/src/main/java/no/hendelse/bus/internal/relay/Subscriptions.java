package no.hendelse.bus.internal.relay;

import java.util.Collection;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;

/** The tables from which relays on all nodes learn who gets which topic. A start adds to them and removes nothing. */
public final class Subscriptions {
    /** The version stays at the highest that a live node has. */
    private static final String REGISTER = """
            with subscriber as (
                insert into eventbus.subscribers (name, order_per_topic, concurrent, seen_at)
                values (:name, :order_per_topic, :concurrent, statement_timestamp())
                on conflict (name) do update
                set order_per_topic = excluded.order_per_topic, concurrent = excluded.concurrent, seen_at = excluded.seen_at
                returning name
            )
            insert into eventbus.subscriptions as s (topic, subscriber, version, seen_at)
            select topic, name, version, statement_timestamp()
            from subscriber, unnest(:topics::text[], :versions::int[]) heard (topic, version)
            on conflict (topic, subscriber) do update set version = excluded.version, seen_at = excluded.seen_at
            where excluded.version >= s.version or not eventbus.is_live(s.seen_at)""";

    private static final String REMOVE = "delete from eventbus.subscribers where name = :name";

    private static final String REMOVE_LAPSED = """
            delete from eventbus.subscribers where name like 'temporary.%' and not eventbus.is_live(seen_at)""";

    /** One that is being handled is skipped, and goes on a later tick. */
    private static final String REMOVE_TEMPORARY_DELIVERIES = """
            delete from eventbus.outbox_deliveries
            where (position, subscriber) in (
                select position, subscriber from eventbus.outbox_deliveries d
                where subscriber like 'temporary.%' and not exists (select from eventbus.subscribers where name = d.subscriber)
                for update skip locked)""";

    private final Database database;

    public Subscriptions(Database database) {
        this.database = database;
    }

    /** Also the heartbeat. The subscribers are read under the relay's lock, so one that was just removed does not come back. */
    public void register(Collection<SubscriberModel> subscribers) {
        database.inTransaction(() -> {
            Relay.lock(database);
            subscribers.forEach(subscriber -> database.sql(REGISTER)
                    .with("name", subscriber.name())
                    .with("order_per_topic", subscriber.order() == Subscriber.Order.PER_TOPIC)
                    .with("concurrent", subscriber.concurrency() > 1)
                    .with("topics", subscriber.handlers().keySet().toArray(String[]::new))
                    .with(
                            "versions",
                            subscriber.handlers().values().stream()
                                    .mapToInt(handler -> handler.topic().version())
                                    .toArray())
                    .update());
        });
    }

    /** In the caller's transaction, under the relay's lock. */
    public void remove(String name) {
        database.sql(REMOVE).with("name", name).update();
    }

    public void removeTemporary(String name) {
        database.inTransaction(() -> {
            Relay.lock(database);
            remove(name);
            database.sql(REMOVE_TEMPORARY_DELIVERIES).update();
        });
    }

    /** Removes the temporary subscribers of nodes that have died, with their deliveries. */
    void removeLapsed() {
        database.sql(REMOVE_LAPSED).update();
        database.sql(REMOVE_TEMPORARY_DELIVERIES).update();
    }
}
