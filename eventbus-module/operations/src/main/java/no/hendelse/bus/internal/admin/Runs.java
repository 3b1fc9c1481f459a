package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/** The progress of replays, backfills and rebuilds. */
@ApplicationScoped
public class Runs {
    private static final String STATUS = """
            select r.*, d.*, (select count(*) from eventbus.run_losses where run = r.id) as abandoned
            from (%s) r,
                 lateral (select count(*) filter (where state = 'pending') as pending, count(*) filter (where state = 'failing') as failing,
                                 count(*) filter (where state = 'held') as held, count(*) filter (where state = 'dead') as dead
                          from eventbus.outbox_deliveries where run = r.id and settled_at is null) d""";

    private static final String ONE = STATUS.formatted("select * from eventbus.runs where id = :id and kind = :kind");

    private static final String LAST_ID =
            "select coalesce(max(id), 0) from eventbus.runs where kind = :kind and subscriber = :subscriber";

    private static final String LOCK_KEY = "select pg_advisory_xact_lock(hashtext('hendelse.run'), hashtext(:key))";
    private static final String BY_KEY = STATUS.formatted("select * from eventbus.runs where idempotency_key = :key");
    private static final String SET_KEY =
            "update eventbus.runs set idempotency_key = :key, request = :request where id = :id";

    private static final String RUNNING =
            STATUS.formatted("select * from eventbus.runs where state = 'running' order by id limit 20");

    private static final String RECENT_REPLAYS = STATUS.formatted("""
            select * from eventbus.runs
            where kind = 'replay' and (state = 'running' or state = 'cancelled' and ended_at > statement_timestamp() - interval '1 hour')
            order by id desc limit 20""") + " order by id desc";

    private static final String LIST = STATUS.formatted(
                    "select * from eventbus.runs where kind = :kind and id %1$s :bound order by id %2$s limit :limit")
            + " order by id %2$s";

    @Inject
    Databases databases;

    @Inject
    OperatorLog log;

    @Inject
    Bus bus;

    /**
     * How far a run has come.
     *
     * @param kind {@code replay}, {@code backfill} or {@code rebuild}
     * @param state {@code running}, {@code completed} or {@code cancelled}
     * @param total the sum of {@code done}, {@code underway}, {@code skipped} and {@code remaining}
     * @param done how many deliveries are past their turn, however that went
     * @param underway how many the subscriber has been handed, and not tried yet. A completed run has some again when deliveries that it left held are freed
     * @param skipped how many the subscriber did not get, such as events with an unsettled delivery
     * @param remaining how many wait for their turn, which after a cancellation never comes
     * @param troubled how many of those that are done are failing, held or dead now
     * @param succeeded how many of those that are done the subscriber has handled
     * @param abandoned how many of those that are done were discarded, or taken over by another run
     */
    public record Run(
            String id,
            String kind,
            String subscriber,
            String state,
            String description,
            long total,
            long done,
            long underway,
            long skipped,
            long remaining,
            long troubled,
            long succeeded,
            long failing,
            long held,
            long dead,
            long abandoned,
            Instant createdAt,
            @Nullable Instant endedAt) {

        /** Its state in the console's words, which say {@code completed} only of a success. */
        public String verdict() {
            if (!state.equals("completed")) {
                return state.equals("cancelled") ? "stopped" : state;
            }
            if (troubled + abandoned > 0) {
                return "ended with failures";
            }
            return underway > 0 ? "running" : succeeded == 0 && skipped > 0 ? "skipped everything" : state;
        }

        /** Whether it hands over no more until some of its failing and held deliveries are settled. */
        public boolean waitsForFailures() {
            return state.equals("running")
                    && !kind.equals("replay")
                    && remaining > 0
                    && failing + held > RunTable.WINDOW;
        }

        OperatorLog.Subject subject() {
            return new OperatorLog.Subject(kind, id);
        }
    }

    public Optional<Run> find(String kind, String id) {
        return Optional.of(id.strip())
                .filter(digits -> digits.matches("\\d{1,18}"))
                .flatMap(digits -> databases.call(database -> database.sql(ONE)
                        .with("kind", kind)
                        .with("id", Long.valueOf(digits))
                        .first(Runs::read)));
    }

    public Page<Run> list(String kind, Window window) {
        return window.page(
                databases.call(database ->
                        window.query(database::sql, LIST).with("kind", kind).list(Runs::read)),
                Run::id);
    }

    /** The id of the subscriber's last run of this kind, or 0. */
    public long lastId(String kind, String subscriber) {
        return databases.call(database -> database.sql(LAST_ID)
                .with("kind", kind)
                .with("subscriber", subscriber)
                .number());
    }

    /** The running replays, backfills and rebuilds. */
    public List<Run> running() {
        return databases.call(database -> database.sql(RUNNING).list(Runs::read));
    }

    /** The replays that are running, or were stopped within the last hour. */
    public List<Run> recentReplays() {
        return databases.call(database -> database.sql(RECENT_REPLAYS).list(Runs::read));
    }

    /** Stops the run from handing over more. The 200 or fewer deliveries that are on their way still run. */
    public Run cancel(Run run, Operator operator) {
        if (run.kind().equals("rebuild")) {
            throw new InvalidRequest(
                    "A rebuild cannot be stopped, since its read model would stay incomplete. Pause the subscriber, or start another rebuild");
        }
        return databases.call(database -> {
            if (!bus.runs(database).cancel(Long.parseLong(run.id()))) {
                throw new InvalidRequest("The " + run.kind() + " has ended already");
            }
            Run ended = find(run.kind(), run.id()).orElseThrow();
            String summary = "Stopped " + ended.kind() + " " + ended.id() + " for " + ended.subscriber()
                    + String.format(
                            Locale.ROOT,
                            " after handing over %,d of %,d",
                            ended.done() + ended.underway(),
                            ended.total())
                    + (ended.skipped() == 0 ? "" : String.format(Locale.ROOT, " and skipping %,d", ended.skipped()));
            log(operator, OperatorLog.Action.CANCEL, summary, ended);
            return ended;
        });
    }

    /**
     * Starts a run, unless this idempotency key has started one. A second request with the key waits here until the first has ended.
     *
     * @param request the request before ages such as {@code 24h} became times, to tell a repeat from another request
     */
    public Run once(String key, String request, Supplier<Run> start) {
        return databases.call(database -> {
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

    /** Starts a backfill or a rebuild. {@code what} describes the run, given its number of events. */
    Run startAndLog(RunTable.Kind kind, Scope scope, LongFunction<String> what, Operator operator) {
        String title = kind == RunTable.Kind.REBUILD ? "Rebuild of " : "Backfill of ";
        Run run = start(kind, scope, total -> title + what.apply(total));
        String summary = "Started a " + run.kind() + " of " + what.apply(run.total());
        log(operator, OperatorLog.Action.valueOf(kind.name()), summary, run);
        return run;
    }

    private void log(Operator operator, OperatorLog.Action action, String summary, Run run) {
        log.add(operator, action, summary, List.of(run.subject(), OperatorLog.Subject.subscriber(run.subscriber())));
    }

    /** Call it in a transaction. */
    Run start(RunTable.Kind kind, Scope scope, LongFunction<String> description) {
        long id = bus.runs(databases.current()).start(kind, scope, description);
        return find(kind.name().toLowerCase(Locale.ROOT), String.valueOf(id)).orElseThrow();
    }

    private static Run read(ResultSet row) throws SQLException {
        long underway = row.getLong("pending");
        long handedOver = row.getLong("fed") - row.getLong("skipped");
        long troubled = row.getLong("failing") + row.getLong("held") + row.getLong("dead");
        return new Run(
                row.getString("id"),
                row.getString("kind"),
                row.getString("subscriber"),
                row.getString("state"),
                row.getString("description"),
                row.getLong("total"),
                handedOver - underway,
                underway,
                row.getLong("skipped"),
                Math.max(0, row.getLong("total") - row.getLong("fed")),
                troubled,
                handedOver - underway - troubled - row.getLong("abandoned"),
                row.getLong("failing"),
                row.getLong("held"),
                row.getLong("dead"),
                row.getLong("abandoned"),
                Sql.instant(row, "created_at"),
                Sql.instantOrNull(row, "ended_at"));
    }
}
