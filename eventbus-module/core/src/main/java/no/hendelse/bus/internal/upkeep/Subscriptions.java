package no.hendelse.bus.internal.upkeep;

import java.util.Collection;
import java.util.List;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/** The tables from which relays on all nodes learn who gets which topic. A node that starts only adds to these tables. */
public record Subscriptions(Database database) {
    /** A subscription keeps the highest version of its topic that any running node can read. A name that has been {@link Renames renamed} stays away. */
    private static final String BEAT = """
            with subscriber as (
                insert into eventbus.subscribers (name, kind, order_per_topic, seen_at, made_after)
                select :name, :kind, :per_topic, statement_timestamp(), (select coalesce(max(position), 0) from eventbus.outbox_deliveries)
                where not exists (select from eventbus.renames where former = :name)
                on conflict (name) do update set seen_at = excluded.seen_at
                returning name
            )
            insert into eventbus.subscriptions as s (subscriber, seen_at, topic, version)
            select name, statement_timestamp(), heard.* from subscriber, unnest(:topics::text[], :versions::bigint[]) heard
            on conflict (topic, subscriber) do update set version = excluded.version, seen_at = excluded.seen_at
            where excluded.version >= s.version or not eventbus.is_live(s.seen_at)""";

    /** A build that has dropped its breaker or raised its rate does not wait for the earlier build's limits. */
    private static final String SET_LIMITS = """
            update eventbus.subscribers
            set breaker_opened_at = case when :has_breaker then breaker_opened_at end,
                next_start = least(next_start, statement_timestamp() + :interval_ms::bigint * interval '1 millisecond')
            where name = :name and (breaker_opened_at is not null or next_start > statement_timestamp())""";

    private static final String SET_ORDER =
            "update eventbus.subscribers set order_per_topic = :per_topic where name = :name and order_per_topic <> :per_topic";

    /** A new subscriber that has another's first name would give its deliveries the same ids as that one does. */
    private static final String KEEP_IDS_APART = """
            update eventbus.subscribers set first_name = name || '.' || made_after
            where first_name is null and name in (select first_name from eventbus.subscribers)""";

    private static final String REMOVE = """
            with freed as (delete from eventbus.renames where successor = :name)
            delete from eventbus.subscribers where name = :name""";

    private static final String END_TEMPORARY =
            "update eventbus.subscribers set seen_at = '-infinity' where name = :name";

    /** A delivery that is being handled is skipped, and is deleted with its subscriber on a later tick. */
    private static final String REMOVE_ENDED = """
            with ended as (
                select name, made_after from eventbus.subscribers where kind = 'temporary' and not eventbus.is_live(seen_at)
            ), unsubscribed as (
                delete from eventbus.subscriptions where subscriber in (select name from ended)
            ), deliveries as (
                select d.* from ended, lateral (select position, subscriber from eventbus.outbox_deliveries
                                                where position > made_after and subscriber = name offset 0) d
            ), deleted as (
                %s
            )
            delete from eventbus.subscribers
            where name in (select name from ended except select subscriber from (table deliveries except table deleted) kept)""".formatted(DeliveryTable.DELETE_UNLOCKED);

    private static final String HAS_ENDED =
            "select from eventbus.subscribers where kind = 'temporary' and not eventbus.is_live(seen_at)";

    /** Called as a node starts. Each subscriber's declared {@code order} applies from now on, also to its unsettled deliveries. */
    public void register(List<SubscriberModel> subscribers) {
        database.withFreshPlans(() -> {
            beat(subscribers);
            database.sql(KEEP_IDS_APART).update();
            subscribers.forEach(this::setOrder);
            database.sql(SET_LIMITS)
                    .updateFor(
                            subscribers,
                            (one, sql) -> bind(one, sql)
                                    .with("has_breaker", one.limits().breaker() > 0)
                                    .with("interval_ms", one.limits().interval().toMillis()));
            return true;
        });
    }

    private void setOrder(SubscriberModel subscriber) {
        if (bind(subscriber, database.sql(SET_ORDER)).update() == 1) {
            new DeliveryTable(database)
                    .renew(subscriber.name(), subscriber.handlers().keySet());
        }
    }

    private static Sql bind(SubscriberModel subscriber, Sql sql) {
        return sql.with("name", subscriber.name())
                .with("kind", subscriber.kind().id())
                .with("per_topic", subscriber.order() == Subscriber.Order.PER_TOPIC)
                .with("topics", subscriber.handlers().keySet())
                .withEach(
                        "versions",
                        subscriber.handlers().values(),
                        handler -> handler.topic().version());
    }

    /**
     * Says that these subscribers are alive, and removes the temporary ones that are not.
     *
     * @param live is read under the relay's lock, so that a subscription which has just been closed does not come back
     */
    public void beat(Collection<SubscriberModel> live) {
        database.inTransaction(() -> {
            Relay.lock(database);
            database.sql(BEAT).updateFor(live, Subscriptions::bind);
            if (database.sql(HAS_ENDED).exists()) {
                database.sql(REMOVE_ENDED).update();
            }
        });
    }

    /** Deletes a subscriber, which frees its former names. It works in the caller's transaction, which must hold the relay's lock. */
    public void remove(String name) {
        database.sql(REMOVE).with("name", name).update();
    }

    /** Deletes a temporary subscriber and its deliveries. */
    public void removeTemporary(String name) {
        database.inTransaction(() -> {
            Relay.lock(database);
            database.sql(END_TEMPORARY).with("name", name).update();
            database.sql(REMOVE_ENDED).update();
        });
    }
}
