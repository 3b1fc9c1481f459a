package no.hendelse.bus.internal.outbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Job;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tracing;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/**
 * The events of one transaction, and the guard that it commits with all of them or not at all. The container swallows
 * what a {@code BEFORE_COMPLETION} observer throws, and skips that observer for an event fired from JPA's last flush.
 * It does roll back when a synchronization throws, and tells the caller why.
 */
final class FiredInTransaction implements Synchronization {
    private static final String INSERT = storing("""
            insert into eventbus.outbox_events
                (id, topic, version, key, tenant_id, correlation_id, causation_id, payload, trace, refs, is_job)
            select id, topic, version, key, tenant_id, correlation_id, causation_id, payload, trace, string_to_array(refs, chr(31)), false
            from unnest(:ids::text[], :topics::text[], :versions::int[], :keys::text[], :tenants::text[],
                        :correlations::text[], :causes::text[], :payloads::text[], :traces::text[], :refs::text[])
                with ordinality as fired (id, topic, version, key, tenant_id, correlation_id, causation_id, payload, trace, refs, n)
            order by n""");

    /** Most transactions fire one, and arrays would cost more than the row. */
    private static final String INSERT_ONE = storing("""
            insert into eventbus.outbox_events
                (id, topic, version, key, tenant_id, correlation_id, causation_id, payload, trace, refs, is_job)
            values (:id, :topic, :version, :key, :tenant, :correlation, :cause, :payload, :trace, string_to_array(:refs, chr(31)), false)""");

    private final Commits commits;
    private final Tracing tracing;
    private final List<FiredEvent> unstored = new ArrayList<>();
    private @Nullable String firstCorrelation;
    private @Nullable Database database;
    private @Nullable Throwable failure;
    private boolean checked;
    private int count;

    FiredInTransaction(Commits commits, Tracing tracing) {
        this.tracing = tracing;
        this.commits = commits;
    }

    /** The statement that runs an insert of events, and marks each of them for the relay. */
    static String storing(String insert) {
        return """
                with stored as (
                    %s
                    returning seq, topic, key, tenant_id, is_job, due_at, coalesce(due_at, created_at)
                )
                insert into eventbus.unrelayed select * from stored""".formatted(insert);
    }

    /** Returns the event's id. */
    String add(Topic topic, DomainEvent event, Database target) {
        FiredEvent fired = capture(topic, event, target);
        unstored.add(fired);
        if (checked) {
            beforeCompletion();
        }
        return fired.id();
    }

    /** Stored at once, behind the events fired before it, since its id depends on whether its unique key is free. */
    String addJob(Topic topic, Job job, @Nullable Instant dueAt, Database target) {
        FiredEvent fired = capture(topic, job, target);
        store();
        return new JobTable(target).insert(fired, dueAt, topic.uniqueKeyOf(job));
    }

    private FiredEvent capture(Topic topic, DomainEvent event, Database target) {
        if (database != null && database.environment() != target.environment()) {
            throw new IllegalStateException("One transaction cannot fire events in both live and sandbox");
        }
        if (database == null) {
            commits.awaitHandlersAfterCommit(target.environment());
        }
        database = target;
        FiredEvent fired = FiredEvent.of(topic, event, target.environment(), firstCorrelation, tracing);
        firstCorrelation = requireNonNullElse(firstCorrelation, fired.correlationId());
        count++;
        return fired;
    }

    int count() {
        return count;
    }

    void fail(Throwable cause) {
        failure = requireNonNullElse(failure, cause);
    }

    /** Inserts all that has been fired so far, in one round trip. */
    void store() {
        if (failure != null || database == null || unstored.isEmpty()) {
            return;
        }
        try {
            (unstored.size() == 1 ? unstored.get(0).bind(database.sql(INSERT_ONE)) : bindAll(database.sql(INSERT)))
                    .update();
            unstored.clear();
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private Sql bindAll(Sql insert) {
        return insert.with("ids", column(FiredEvent::id))
                .with("topics", column(FiredEvent::topic))
                .with(
                        "versions",
                        unstored.stream().mapToInt(FiredEvent::version).toArray())
                .with("keys", column(FiredEvent::key))
                .with("tenants", column(FiredEvent::tenantId))
                .with("correlations", column(FiredEvent::correlationId))
                .with("causes", column(FiredEvent::causationId))
                .with("payloads", column(FiredEvent::payload))
                .with("traces", column(FiredEvent::trace))
                .with("refs", column(FiredEvent::joinedReferences));
    }

    @Override
    public void beforeCompletion() {
        checked = true;
        store();
        if (failure != null) {
            throw new IllegalStateException(
                    "The transaction is rolled back, because an event that it fired could not be stored: "
                            + failure.getMessage(),
                    failure);
        }
        requireNonNull(database).requireAlive();
    }

    @Override
    public void afterCompletion(int status) {
        if (status == Status.STATUS_COMMITTED && database != null) {
            commits.stored(database.environment());
        }
    }

    private String[] column(Function<FiredEvent, @Nullable String> field) {
        return unstored.stream().map(field).toArray(String[]::new);
    }
}
