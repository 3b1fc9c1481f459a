package no.hendelse.bus.spi.stored;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.catalog.TopicPatterns;
import no.hendelse.bus.internal.outbox.EventIds;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Subscribers that are rows and not classes, such as endpoints, in the current environment. Call every method except
 * {@link #topics} inside {@link #inTransaction}.
 */
@ApplicationScoped
public class StoredSubscribers {
    /** No node keeps such a subscriber alive, so it and its subscriptions were seen at infinity. */
    private static final String ADD = """
            insert into eventbus.subscribers (name, kind, order_per_topic, seen_at, tenant_id) values (:name, 'stored', false, 'infinity', :tenant)""";

    private static final String SUBSCRIBE = """
            insert into eventbus.subscriptions (topic, subscriber, version, seen_at)
            select unnest(:topics::text[]), :name, 0, 'infinity' on conflict do nothing""";

    private static final String DISABLE = """
            update eventbus.subscribers set paused = true, paused_because = :because, paused_at = statement_timestamp()
            where name = :name and not paused""";

    private static final String REST = """
            update eventbus.subscribers
            set throttled_until = greatest(throttled_until, statement_timestamp() + :millis::bigint * interval '1 millisecond')
            where name = :name""";

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    @Inject
    Subscribers subscribers;

    @Inject
    FailedDeliveries deadLetters;

    /** Does the work in the caller's transaction, or else in a new transaction. */
    public <T> T inTransaction(Supplier<T> work) {
        return databases.current().inTransaction(work);
    }

    /** The topics that a name or a pattern such as {@code payment.*} stands for, without jobs. */
    public List<String> topics(String pattern) {
        return catalog.topics().stream()
                .filter(topic -> !topic.isJob() && TopicPatterns.matches(pattern, topic.name()))
                .map(Topic::name)
                .toList();
    }

    /** A statement on the bus's database, for the add-on's own tables. */
    public Sql sql(String statement) {
        return databases.current().sql(statement);
    }

    /** Makes every node's changes to subscriptions, and its relay, wait until the transaction ends. */
    public void lock() {
        Relay.lock(databases.current());
    }

    /** With a tenant, the subscriber gets only that tenant's events. */
    public void add(String name, @Nullable String tenantId) {
        sql(ADD).with("name", name).with("tenant", tenantId).update();
    }

    /** Adds to the subscriber's topics. */
    public void subscribe(String name, List<String> topics) {
        sql(SUBSCRIBE).with("name", name).with("topics", topics).update();
    }

    /** Pauses the subscriber, with a reason for operators. Returns false if it was paused already. */
    public boolean disable(String name, String because) {
        return sql(DISABLE).with("name", name).with("because", because).update() == 1;
    }

    /** No node begins an attempt for the subscriber for this long. A retry or a resume ends the wait. */
    public void rest(String name, Duration length) {
        sql(REST).with("name", name).with("millis", length.toMillis()).update();
    }

    /** Makes the subscriber's failing deliveries due now, and returns how many. */
    public long retry(String name) {
        return deadLetters.retryAllOf(name);
    }

    /** Removes the subscriber, and returns how many unsettled deliveries that discards. */
    public int remove(String name, String reason) {
        return subscribers.remove(name, reason);
    }

    /** An id for something that looks like an event and is not stored, such as a test. */
    public String newEventId() {
        return EventIds.next(Environment.current());
    }
}
