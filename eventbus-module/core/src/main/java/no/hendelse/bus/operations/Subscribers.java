package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.logging.Logger;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.relay.Subscriptions;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Sql;

/** The subscribers, and the retiring of what the code no longer has. Only an operator can tell a removal from a rollback. */
@ApplicationScoped
public class Subscribers {
    private static final Logger LOG = Logger.getLogger(Subscribers.class.getName());

    private static final String ALL = """
            select name, not eventbus.is_live(seen_at) as removed,
                   array(select topic from eventbus.subscriptions where subscriber = name order by 1) as topics,
                   array(select topic from eventbus.subscriptions s
                         where subscriber = name and not eventbus.is_live(s.seen_at) order by 1) as unhandled,
                   (select count(*) from eventbus.outbox_deliveries where subscriber = name and settled_at is null) as unsettled
            from eventbus.subscribers
            order by name""";

    private static final String RETIRE = """
            with retired as (
                delete from eventbus.subscriptions where subscriber = :name and topic = any (:topics::text[])
            )
            update eventbus.outbox_deliveries
            set state = 'discarded', generation = generation + 1, due_at = null, settled_at = statement_timestamp(),
                discard_reason = :reason
            where subscriber = :name and topic = any (:topics::text[]) and settled_at is null""";

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    @Inject
    Bus bus;

    public List<SubscriberStatus> all() {
        Database database = databases.current();
        return database.inTransaction(() -> database.sql(ALL)
                .list(row -> new SubscriberStatus(
                        row.getString("name"),
                        Sql.texts(row, "topics"),
                        Sql.texts(row, "unhandled"),
                        row.getBoolean("removed"),
                        row.getLong("unsettled"))));
    }

    /** Ends a subscriber's unhandled topics, or all of it if it was removed, and returns how many deliveries that discards. */
    public int retire(String typed, String reason) {
        String why = DeadLetters.requireReason(reason);
        Database database = databases.current();
        record Retired(SubscriberStatus subscriber, int discarded) {}
        Retired retired = database.inTransaction(() -> {
            // So that the relay adds no delivery behind our back.
            Relay.lock(database);
            String name = names.subscriber(typed);
            SubscriberStatus subscriber = all().stream()
                    .filter(status -> status.name().equals(name))
                    .findFirst()
                    .orElseThrow();
            if (subscriber.unhandledTopics().isEmpty() && !subscriber.removed()) {
                throw new InvalidRequest("subscriber " + name
                        + " has nothing to retire: a node has handled each of its topics in the last 30 s");
            }
            int discarded = database.sql(RETIRE)
                    .with("name", name)
                    .with("topics", subscriber.unhandledTopics().toArray(String[]::new))
                    .with("reason", why)
                    .update();
            if (subscriber.removed()) {
                new Subscriptions(database).remove(subscriber.name());
            }
            return new Retired(subscriber, discarded);
        });
        if (retired.subscriber().removed()) {
            try {
                bus.forget(database.environment(), retired.subscriber().name());
            } catch (RuntimeException e) {
                LOG.warning("The broker keeps the queue of the retired subscriber " + typed
                        + ", which gets no more messages: " + e);
            }
        }
        return retired.discarded();
    }
}
