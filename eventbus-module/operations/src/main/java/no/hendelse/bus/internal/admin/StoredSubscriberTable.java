package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.catalog.TopicPatterns;
import no.hendelse.bus.internal.outbox.EventIds;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.spi.stored.StoredSubscribers;
import org.jspecify.annotations.Nullable;

@ApplicationScoped
class StoredSubscriberTable implements StoredSubscribers {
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
            set resting_until = greatest(resting_until, statement_timestamp() + :millis::bigint * interval '1 millisecond')
            where name = :name""";

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    @Inject
    Subscribers subscribers;

    @Inject
    FailingDeliveries failing;

    @Override
    public <T> T inTransaction(Supplier<T> work) {
        return databases.current().inTransaction(work);
    }

    @Override
    public List<String> topics(String pattern) {
        return catalog.topics().stream()
                .filter(topic -> !topic.isJob() && TopicPatterns.matches(pattern, topic.name()))
                .map(Topic::name)
                .toList();
    }

    @Override
    public Sql sql(String statement) {
        return databases.current().sql(statement);
    }

    @Override
    public void lock() {
        Relay.lock(databases.current());
    }

    @Override
    public void add(String name, @Nullable String tenantId) {
        sql(ADD).with("name", name).with("tenant", tenantId).update();
    }

    @Override
    public void subscribe(String name, List<String> topics) {
        sql(SUBSCRIBE)
                .with("name", name)
                .with("topics", topics.toArray(String[]::new))
                .update();
    }

    @Override
    public boolean disable(String name, String because) {
        return sql(DISABLE).with("name", name).with("because", because).update() == 1;
    }

    @Override
    public void rest(String name, Duration length) {
        sql(REST).with("name", name).with("millis", length.toMillis()).update();
    }

    @Override
    public long retry(String name) {
        return failing.retryAllOf(name);
    }

    @Override
    public int remove(String name, String reason) {
        return subscribers.remove(name, reason);
    }

    @Override
    public String newEventId() {
        return EventIds.next(Environment.current());
    }
}
