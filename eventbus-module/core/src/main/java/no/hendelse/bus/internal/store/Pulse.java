package no.hendelse.bus.internal.store;

import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Sql;

/**
 * Tells the database every second that this node runs, and ends the transactions of nodes that have stopped saying so.
 * A frozen or unplugged node closes no connection, and would otherwise keep its claims for as long as their timeouts.
 *
 * <p>It keeps a connection of its own, so that a busy pool looks like neither an outage nor a dead node.
 */
public final class Pulse implements Loop.Step {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final String BEAT = """
            with alive as (
                insert into eventbus.nodes (id, name, broker_up, seen_at)
                values (:id, :name, :broker_up::boolean, statement_timestamp())
                on conflict (id) do update
                set broker_up = excluded.broker_up, seen_at = excluded.seen_at,
                    broker_changed_at = case when nodes.broker_up is not distinct from excluded.broker_up then nodes.broker_changed_at else excluded.seen_at end
            ), lapsed as (
                delete from eventbus.nodes
                where id in (select id from eventbus.nodes
                             where id <> :id and seen_at < statement_timestamp() - interval '15 seconds'
                             for update skip locked)
                returning id
            )
            select exists (select from eventbus.nodes where id <> :id) as company,
                   (select count(eventbus.end_transactions(id, null, 'infinity')) from lapsed)""";

    /** No node could send a pulse while the database was away. So the nodes and subscribers that were alive before the outage count as seen now. */
    private static final String REPRIEVE = """
            with before as (
                select statement_timestamp() - :silence_ms::bigint * interval '1 millisecond' - interval '30 seconds' as time
            ), nodes as (
                update eventbus.nodes set seen_at = statement_timestamp()
                where id in (select id from eventbus.nodes for update skip locked)
            ), subscribers as (
                update eventbus.subscribers set seen_at = statement_timestamp()
                where name in (select name from eventbus.subscribers where seen_at > (select time from before) and isfinite(seen_at)
                               for no key update skip locked)
            )
            update eventbus.subscriptions set seen_at = statement_timestamp()
            where (topic, subscriber) in (select topic, subscriber from eventbus.subscriptions
                                          where seen_at > (select time from before) and isfinite(seen_at) for no key update skip locked)""";

    /** Ends this node's transactions from before an outage. If their connections fell silent, PostgreSQL still keeps them open. */
    private static final String END_OWN =
            "select eventbus.end_transactions(:id, null, statement_timestamp() - :age_ms::bigint * interval '1 millisecond')";

    private static final String LEAVE = "delete from eventbus.nodes where id = :id";

    private final String name = ManagementFactory.getRuntimeMXBean().getName();
    private final Database database;
    private final Supplier<Optional<Boolean>> brokerUp;
    private final FailureLog failures;
    private boolean broken;

    public Pulse(Database database, Supplier<Optional<Boolean>> brokerUp) {
        this.database = database;
        this.brokerUp = brokerUp;
        this.failures =
                new FailureLog("The connection to the " + database.environment().id() + " database");
    }

    @Override
    public void run(Loop loop) {
        do {
            beatOnNewConnection(loop);
        } while (loop.pause(Loop.AFTER_OUTAGE));
    }

    private void beatOnNewConnection(Loop loop) {
        long began = System.nanoTime();
        try {
            database.onOwnConnection(connection -> beatUntilStopped(connection, loop, began));
        } catch (Exception | Error e) {
            broken = true;
            database.contact().lost();
            if (loop.isRunning()) {
                failures.outage(e);
            }
        }
    }

    private void beatUntilStopped(Connection connection, Loop loop, long began) throws SQLException {
        try (Impatience unused = Impatience.on(connection)) {
            if (broken) {
                // The outage has broken the node's other connections too, and those may hang instead of failing.
                sql(connection, END_OWN)
                        .with("age_ms", (System.nanoTime() - began) / 1_000_000)
                        .run();
                database.abortOlderThan(Duration.ofNanos(System.nanoTime() - began));
                broken = false;
            }
            do {
                beat(connection);
            } while (loop.pause(INTERVAL));
            sql(connection, LEAVE).update();
        }
    }

    /** Sets a short network timeout and restores the usual one, since some pools pass a timeout on to the connection's next user. */
    private record Impatience(Connection connection, int usual) implements AutoCloseable {
        static Impatience on(Connection connection) throws SQLException {
            Impatience set = new Impatience(connection, connection.getNetworkTimeout());
            connection.setNetworkTimeout(Runnable::run, Math.toIntExact(PATIENCE.toMillis()));
            return set;
        }

        @Override
        public void close() throws SQLException {
            connection.setNetworkTimeout(Runnable::run, usual);
        }
    }

    private void beat(Connection connection) {
        Contact contact = database.contact();
        database.disk().requireRoom(connection);
        if (!contact.isUp()) {
            sql(connection, REPRIEVE)
                    .with("silence_ms", contact.silence().toMillis())
                    .update();
        }
        contact.heard(sql(connection, BEAT)
                .with("name", name)
                .with("broker_up", brokerUp.get().orElse(null))
                .first(row -> row.getBoolean("company"))
                .orElseThrow());
        failures.over();
    }

    private Sql sql(Connection connection, String statement) {
        return new Sql(connection, statement).with("id", database.node());
    }
}
