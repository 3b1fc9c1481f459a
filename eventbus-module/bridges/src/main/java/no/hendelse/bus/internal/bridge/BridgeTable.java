package no.hendelse.bus.internal.bridge;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/** What all nodes know of one bridge: whose turn it is to import, how much has come, and how each node's connections fare. */
public final class BridgeTable {
    public static final String EXPORT = "export";
    public static final String IMPORT = "import";

    /** A node's turn ends when the others remove its row from {@code nodes}. */
    private static final String TAKE_TURN = """
            with taken as (
                insert into eventbus.bridges as b (subscriber, reader) values (:subscriber, :node)
                on conflict (subscriber) do update set reader = :node
                where b.reader = :node or not exists (select from eventbus.nodes where id = b.reader)
                returning bookmark, missed_unconfirmed
            )
            select exists (select from eventbus.subscribers where name = :subscriber and paused) as paused, * from taken""";

    private static final String END_TURN =
            "update eventbus.bridges set reader = null, lag = null where subscriber = :subscriber and reader = :node";

    private static final String HOLD_TURN = Database.HOT + """
            select drained_at from eventbus.bridges
            where subscriber = :subscriber and reader = :node
              and not exists (select from eventbus.subscribers where name = :subscriber and paused)
            for no key update""";

    private static final String COUNT = """
            update eventbus.bridges
            set imported = imported + :imported, repeated = repeated + :repeated, passed_over = passed_over + :passed_over,
                unreadable = unreadable + :unreadable,
                passed_over_types = case when :passed_over = 0 then passed_over_types else (
                    select jsonb_object_agg(type, n)
                    from (select type, sum(n) as n
                          from (select key, value::bigint from jsonb_each_text(passed_over_types)
                                union all select unnest(:types::text[]), 1) counts (type, n)
                          group by type order by n desc, type limit 100) most_common) end
            where subscriber = :subscriber""";

    private static final String MARK = """
            update eventbus.bridges
            set bookmark = :bookmark, missed_unconfirmed = :unconfirmed, missed = missed + :missed, missed_at = case when :missed > 0 then statement_timestamp() else missed_at end
            where subscriber = :subscriber and reader = :node""";

    private static final String LAG = """
            update eventbus.bridges
            set lag = :lag::bigint, drained_at = coalesce(statement_timestamp() - :drained_ms::bigint * interval '1 ms', drained_at)
            where subscriber = :subscriber and reader = :node""";

    private static final String REPORT = """
            with gone as (
                delete from eventbus.bridge_links
                where subscriber = :subscriber and direction = :direction and node <> :node and node not in (select id from eventbus.nodes)
            )
            insert into eventbus.bridge_links as l
            values (:subscriber, :direction, :node, :state, statement_timestamp(), :error, :error_at::timestamptz)
            on conflict (subscriber, direction, node) do update
            set state = excluded.state, error = excluded.error, error_at = excluded.error_at,
                since = case when l.state = excluded.state then l.since else excluded.since end
            where (l.state, l.error_at) is distinct from (excluded.state, excluded.error_at)""";

    private final Database database;
    private final String subscriber;

    /**
     * A node's turn to import.
     *
     * @param paused whether the node is only to watch the broker
     * @param unconfirmed missed messages that are counted, and that the broker may report again
     */
    record Turn(boolean paused, String bookmark, long unconfirmed) {}

    BridgeTable(Database database, String subscriber) {
        this.database = database;
        this.subscriber = subscriber;
    }

    /** Takes or keeps the turn to import. Empty if another node has it. */
    Optional<Turn> takeTurn() {
        return database.inTransaction(() -> sql(TAKE_TURN)
                .first(row -> new Turn(
                        row.getBoolean("paused"), row.getString("bookmark"), row.getLong("missed_unconfirmed"))));
    }

    /** Stores how far the import has come, and counts messages that the broker has removed. Returns false if it is not this node's turn. */
    boolean mark(String bookmark, long missed, long unconfirmed) {
        return database.inTransaction(() -> sql(MARK)
                        .with("bookmark", bookmark)
                        .with("missed", missed)
                        .with("unconfirmed", unconfirmed)
                        .update()
                > 0);
    }

    void endTurn() {
        database.inTransaction(() -> sql(END_TURN).update());
    }

    /**
     * Empty unless it is this node's turn, which it then stays until the caller's transaction ends. Returns when the broker
     * last had no message waiting.
     */
    Optional<Instant> holdTurn() {
        return sql(HOLD_TURN).first(row -> Sql.instant(row, "drained_at"));
    }

    /** In the caller's transaction. The list has the type of each message that was passed over. */
    void count(long imported, long repeated, List<String> passedOver, long unreadable) {
        sql(COUNT)
                .with("imported", imported)
                .with("repeated", repeated)
                .with("passed_over", passedOver.size())
                .with("types", passedOver)
                .with("unreadable", unreadable)
                .update();
    }

    /** @param drained how long ago the broker had no message waiting, if that is newly known */
    void reportLag(OptionalLong lag, Optional<Duration> drained) {
        database.inTransaction(() -> sql(LAG).with("lag", lag.isPresent() ? lag.getAsLong() : null)
                .with("drained_ms", drained.map(Duration::toMillis).orElse(null))
                .update());
    }

    void report(String direction, Link.Report report) {
        database.inTransaction(() -> sql(REPORT)
                .with("direction", direction)
                .with("state", report.state().name())
                .with("error", report.error())
                .with("error_at", report.errorAt())
                .update());
    }

    private Sql sql(String statement) {
        return database.sql(statement).with("subscriber", subscriber).with("node", database.node());
    }
}
