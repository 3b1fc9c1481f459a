package no.hendelse.bus.internal.state;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/** What a replay, a discard, a retry or a backfill is about, in checked names. A null matches any. */
public record Scope(
        @Nullable List<String> topics,
        @Nullable String subscriber,
        @Nullable String eventId,
        @Nullable String cause,
        @Nullable List<String> picked,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable String tenant,
        @Nullable String key) {

    /** The dead letters in scope, as a table. */
    public static final String DEAD_LETTERS =
            "eventbus.dead_letters(:topics::text[], :subscriber, :event_id, :cause, :picked::text[], :since, :until, :tenant)";

    /** Whether a dead letter waits for its turn in a running replay. */
    public static final String IS_QUEUED =
            "coalesce(queued_in in (select id from eventbus.runs where state = 'running'), false)";

    /** The dead letters in scope that no replay has taken, as a table. */
    public static final String NOT_QUEUED = "(select * from " + DEAD_LETTERS + " where not " + IS_QUEUED + ") dead";

    /** The failing deliveries in scope, as a table. */
    public static final String FAILING =
            "eventbus.failing_deliveries(:topics::text[], :subscriber, :event_id, :cause, :picked::text[], :since, :until, :tenant)";

    /** The failing deliveries in scope that have no lease, as a table. One whose handler runs in a transaction is locked instead. */
    public static final String WAITING_FOR_RETRY = "(select * from " + FAILING + " where leased_to is null) waiting";

    /** The events in scope, as a table. A subscriber never gets the events that came in through it. */
    public static final String HISTORY =
            "(select * from eventbus.history(:topics::text[], :tenant, :key, :since, :until) where came_by is distinct from :subscriber) history";

    /** One step's part of {@link #HISTORY}, as a table. */
    public static final String STEP_OF_HISTORY =
            "(select * from " + HISTORY + " where seq > :after and seq <= :last) history";

    public static Scope read(ResultSet row) throws SQLException {
        return new Scope(
                row.getArray("topics") == null ? null : Sql.texts(row, "topics"),
                row.getString("subscriber"),
                row.getString("event_id"),
                row.getString("cause"),
                row.getArray("picked") == null ? null : Sql.texts(row, "picked"),
                Sql.instantOrNull(row, "since"),
                Sql.instantOrNull(row, "until"),
                row.getString("tenant_id"),
                row.getString("key"));
    }

    public Scope forSubscriber(String only) {
        return new Scope(topics, only, eventId, cause, picked, since, until, tenant, key);
    }

    public Sql bind(Sql sql) {
        return sql.with("topics", topics)
                .with("subscriber", subscriber)
                .with("event_id", eventId)
                .with("cause", cause)
                .with("picked", picked)
                .with("since", since)
                .with("until", until)
                .with("tenant", tenant)
                .with("key", key);
    }
}
