package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.run.Scope;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.store.Sql;
import org.jspecify.annotations.Nullable;

/** The progress of replays and backfills. */
@ApplicationScoped
public class Runs {
    private static final String STATUS = """
            select r.*, d.*
            from (%s) r,
                 lateral (select count(*) filter (where state = 'pending') as pending,
                                 count(*) filter (where state <> 'pending') as troubled
                          from eventbus.outbox_deliveries where run = r.id and settled_at is null) d""";

    private static final String ONE = STATUS.formatted("select * from eventbus.runs where id = :id and kind = :kind");

    private static final String LOCK_KEY = "select pg_advisory_xact_lock(hashtext('hendelse.run'), hashtext(:key))";
    private static final String BY_KEY = STATUS.formatted("select * from eventbus.runs where idempotency_key = :key");
    private static final String SET_KEY =
            "update eventbus.runs set idempotency_key = :key, request = :request where id = :id";

    private static final String RUNNING =
            STATUS.formatted("select * from eventbus.runs where state = 'running' order by id limit 20");

    private static final String OLDEST_FIRST =
            STATUS.formatted("select * from eventbus.runs where kind = :kind and id > :bound order by id limit :limit")
                    + " order by id";

    private static final String NEWEST_FIRST = STATUS.formatted(
                    "select * from eventbus.runs where kind = :kind and id < :bound order by id desc limit :limit")
            + " order by id desc";

    @Inject
    Transactions transactions;

    @Inject
    OperatorLog log;

    @Inject
    Wakeups wakeups;

    @Inject
    Bus bus;

    /**
     * How far one has come.
     *
     * @param kind {@code replay} or {@code backfill}
     * @param state {@code running}, {@code completed} or {@code cancelled}
     * @param done how many have been tried, or skipped
     * @param troubled how many of those are failing, held or dead now
     */
    public record Run(
            String id,
            String kind,
            String state,
            String description,
            long total,
            long done,
            long troubled,
            Instant createdAt,
            @Nullable Instant endedAt) {}

    public Optional<Run> find(String kind, String id) {
        return Optional.of(id.strip())
                .filter(digits -> digits.matches("\\d{1,18}"))
                .flatMap(digits -> transactions.call(database -> database.sql(ONE)
                        .with("kind", kind)
                        .with("id", Long.valueOf(digits))
                        .first(Runs::read)));
    }

    public Page<Run> list(String kind, Window window) {
        return window.page(
                transactions.call(
                        database -> window.bind(database.sql(window.descending() ? NEWEST_FIRST : OLDEST_FIRST))
                                .with("kind", kind)
                                .list(Runs::read)),
                Run::id);
    }

    /** Of both kinds. */
    public List<Run> running() {
        return transactions.call(database -> database.sql(RUNNING).list(Runs::read));
    }

    /** Hands over no more. The 200 or fewer that are on their way still run. */
    public Run cancel(Run run, Operator operator) {
        return transactions.call(database -> {
            if (!new RunTable(database, wakeups).cancel(Long.parseLong(run.id()))) {
                throw new InvalidRequest("The " + run.kind() + " has ended already");
            }
            log.add(
                    operator,
                    "cancel",
                    "Cancelled " + run.kind() + " " + run.id() + " after " + run.done() + " of " + run.total());
            return find(run.kind(), run.id()).orElseThrow();
        });
    }

    /** Starts one unless this key has. A second request with the key waits here until the first has ended. */
    Run once(String key, String request, Supplier<Run> start) {
        return transactions.call(database -> {
            database.sql(LOCK_KEY).with("key", key).run();
            return database.sql(BY_KEY)
                    .with("key", key)
                    .first(row -> {
                        if (!row.getString("request").equals(request)) {
                            throw new InvalidRequest("Idempotency-Key was used before, for a different request");
                        }
                        return read(row);
                    })
                    .orElseGet(() -> {
                        Run run = start.get();
                        database.sql(SET_KEY)
                                .with("id", Long.valueOf(run.id()))
                                .with("key", key)
                                .with("request", request)
                                .update();
                        return run;
                    });
        });
    }

    Run start(RunTable.Kind kind, Scope scope, String description, long total) {
        return transactions.call(database -> {
            long id = new RunTable(database, wakeups).start(kind, scope, description, total);
            database.afterCommit(() -> bus.tick(database.environment()));
            return find(kind.name().toLowerCase(Locale.ROOT), String.valueOf(id))
                    .orElseThrow();
        });
    }

    private static Run read(ResultSet row) throws SQLException {
        return new Run(
                row.getString("id"),
                row.getString("kind"),
                row.getString("state"),
                row.getString("description"),
                row.getLong("total"),
                row.getLong("fed") - (row.getString("state").equals("completed") ? 0 : row.getLong("pending")),
                row.getLong("troubled"),
                Sql.instant(row, "created_at"),
                Sql.instantOrNull(row, "ended_at"));
    }
}
