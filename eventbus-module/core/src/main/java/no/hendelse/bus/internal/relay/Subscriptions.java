package no.hendelse.bus.internal.relay;

import java.util.Collection;
import java.util.Comparator;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;

/** The table from which relays on all nodes learn who gets which topic. A start adds to it and removes nothing. */
public final class Subscriptions {
    private static final String REGISTER = """
            with subscriber as (
                insert into eventbus.subscribers (name, order_per_topic, concurrent, seen_at)
                values (:name, :order_per_topic, :concurrent, statement_timestamp())
                on conflict (name) do update
                set order_per_topic = excluded.order_per_topic, concurrent = excluded.concurrent, seen_at = excluded.seen_at
                returning name
            )
            insert into eventbus.subscriptions (topic, subscriber, seen_at)
            select topic, name, statement_timestamp() from subscriber, unnest(:topics::text[]) topic
            on conflict (topic, subscriber) do update set seen_at = excluded.seen_at""";

    private final Database database;

    public Subscriptions(Database database) {
        this.database = database;
    }

    /** Also the heartbeat. In the order of their names, so that two nodes do not deadlock. */
    public void register(Collection<SubscriberModel> subscribers) {
        database.inTransaction(() -> subscribers.stream()
                .sorted(Comparator.comparing(SubscriberModel::name))
                .forEach(subscriber -> database.sql(REGISTER)
                        .with("name", subscriber.name())
                        .with("order_per_topic", subscriber.order() == Subscriber.Order.PER_TOPIC)
                        .with("concurrent", subscriber.concurrency() > 1)
                        .with("topics", subscriber.handlers().keySet().toArray(String[]::new))
                        .update()));
    }
}
