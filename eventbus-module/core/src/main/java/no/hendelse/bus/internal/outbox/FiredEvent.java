package no.hendelse.bus.internal.outbox;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Job;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tracing;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/** An event as it was at the moment of its fire, ready to be stored. The database gives it its own time. */
public record FiredEvent(
        Envelope envelope,
        Contents contents,
        List<String> references,
        @Nullable String uniqueKey,
        @Nullable Instant dueAt,
        boolean isJob,
        @Nullable Route route) {
    /**
     * How an event has come in through an add-on.
     *
     * @param cameBy the add-on's subscriber, which never gets the event back
     * @param via where the event has been before, in the add-on's own words
     */
    public record Route(String cameBy, @Nullable String via) {}

    private static final String TEMPLATE = """
            with stored as (
                insert into eventbus.outbox_events
                    (id, topic, version, key, tenant_id, correlation_id, causation_id, payload, context, trace, refs, is_job, unique_key, came_by, via, due_at)
                values (:id, :topic, :version, :key, :tenant, :correlation, :cause, :payload, :context, :trace, :refs::text[], :is_job, :unique_key, :came_by, :via,
                        case when :due_at::timestamptz > statement_timestamp() then :due_at::timestamptz end)
                %s
                returning seq, topic, key, tenant_id, is_job, due_at, coalesce(due_at, created_at), came_by
            )
            insert into eventbus.unrelayed select * from stored""";

    /** {@code on conflict} costs every row a second log record, so only a job with a unique key pays for it. */
    private static final String INSERT = TEMPLATE.formatted("");

    private static final String INSERT_UNLESS_TAKEN =
            TEMPLATE.formatted("on conflict (topic, unique_key) where unique_key is not null do nothing");

    /** Captures an event. {@code first} is the first event of the same transaction, or null if this event is the first. */
    public static FiredEvent of(
            Catalog catalog,
            DomainEvent event,
            @Nullable Instant dueAt,
            Instant now,
            @Nullable FiredEvent first,
            Tracing tracing) {
        Topic topic = catalog.topicOf(event);
        return of(
                topic,
                event,
                topic.ids().keyOf(event),
                Origin.of(catalog, topic, first),
                dueAt,
                now,
                id -> tracing.fired(topic.name(), id),
                null);
    }

    /**
     * An event that has come in through an add-on, with the trace that it began elsewhere. No request of the host's is behind it.
     *
     * @param key the message's, which counts if the event has none
     */
    public static FiredEvent imported(
            Catalog catalog, DomainEvent event, @Nullable String key, @Nullable String trace, Route route) {
        Topic topic = catalog.topicOf(event);
        Origin origin = Cause.isSet() ? Origin.of(catalog, topic, null) : Origin.NONE;
        return of(
                topic,
                event,
                Optional.ofNullable(topic.ids().keyOf(event)).orElse(key),
                origin,
                null,
                Instant.now(),
                id -> trace,
                route);
    }

    private static FiredEvent of(
            Topic topic,
            DomainEvent event,
            @Nullable String key,
            Origin origin,
            @Nullable Instant dueAt,
            Instant now,
            Function<String, @Nullable String> traceById,
            @Nullable Route route) {
        String id = EventIds.next(Environment.current());
        Envelope envelope = new Envelope(
                id,
                topic.name(),
                topic.version(),
                key,
                topic.ids().hasTenant() ? topic.ids().tenantOf(event) : origin.tenantId(),
                Environment.current(),
                now,
                requireNonNullElse(origin.correlationId(), id),
                origin.causationId(),
                traceById.apply(id));
        return new FiredEvent(
                envelope,
                new Contents(topic.write(event), origin.context()),
                Stream.concat(topic.ids().referencesOf(event).stream(), origin.references().stream())
                        .toList(),
                event instanceof Job job ? topic.ids().uniqueKeyOf(job) : null,
                dueAt,
                topic.isJob(),
                route);
    }

    /** Also marks each event for the relay. Returns how many were inserted. A job whose unique key is taken is left out. */
    public static int insert(Database database, List<FiredEvent> events) {
        boolean mayBeTaken = events.stream().anyMatch(event -> event.uniqueKey != null);
        return database.sql(mayBeTaken ? INSERT_UNLESS_TAKEN : INSERT).updateFor(events, FiredEvent::bind);
    }

    private void bind(Sql insert) {
        insert.with("id", envelope.id())
                .with("topic", envelope.topic())
                .with("version", envelope.version())
                .with("key", envelope.key())
                .with("tenant", envelope.tenantId())
                .with("correlation", envelope.correlationId())
                .with("cause", envelope.causationId())
                .with("payload", contents.payload())
                .with("context", contents.context())
                .with("trace", envelope.trace())
                .with("refs", references.isEmpty() ? null : references)
                .with("is_job", isJob)
                .with("unique_key", uniqueKey)
                .with("came_by", route == null ? null : route.cameBy())
                .with("via", route == null ? null : route.via())
                .with("due_at", dueAt);
    }
}
