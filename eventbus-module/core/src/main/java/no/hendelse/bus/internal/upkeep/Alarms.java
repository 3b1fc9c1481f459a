package no.hendelse.bus.internal.upkeep;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.spi.Wakeup;

/** Tells the log and the host of each dead letter, at least once. */
public final class Alarms implements Loop.Step {
    private static final Logger LOG = Logger.getLogger(Alarms.class.getName());
    private static final int STEP = 100;

    /** The dead letters with no alarm yet: those that a wake-up has announced, and those whose wake-up is overdue. */
    private static final String UNRAISED = Database.HOT + """
            select position, subscriber, d.topic, attempts, last_error, died_at,
                   (select id from eventbus.outbox_events where seq = event_seq) as event_id
            from (select d.* from unnest(:positions::bigint[], :subscribers::text[]) announced (position, subscriber),
                       lateral (select * from eventbus.outbox_deliveries
                                where position = announced.position and subscriber = announced.subscriber offset 0) d
                  where died_at is not null and not alarmed
                  union
                  (select * from eventbus.outbox_deliveries
                   where died_at < statement_timestamp() - interval '10 seconds' and not alarmed and settled_at is null
                   order by died_at limit :limit)) d
            order by died_at""";

    private final Database database;
    private final Consumer<DeadLetter> host;
    private final BlockingQueue<Wakeup> announced = new LinkedBlockingQueue<>(1000 * STEP);

    private record Unraised(long position, Instant diedAt, DeadLetter letter) {}

    public Alarms(Database database, Consumer<DeadLetter> host) {
        this.database = database;
        this.host = host;
    }

    /** Queues a dead letter's wake-up. The caller must then wake the loop. */
    public void announce(Wakeup dead) {
        announced.offer(dead);
    }

    @Override
    public void run(Loop loop) {
        List<Wakeup> some = new ArrayList<>();
        announced.drainTo(some, STEP);
        List<Unraised> found = database.inBareTransaction(() -> database.sql(UNRAISED)
                .withEach("positions", some, Wakeup::position)
                .with(
                        "subscribers",
                        some.stream().map(dead -> dead.subscribers().get(0)).toList())
                .with("limit", STEP)
                .list(row -> new Unraised(
                        row.getLong("position"),
                        Sql.instant(row, "died_at"),
                        new DeadLetter(
                                database.environment(),
                                row.getString("event_id"),
                                row.getString("topic"),
                                row.getString("subscriber"),
                                row.getInt("attempts"),
                                row.getString("last_error")))));
        found.stream().takeWhile(next -> loop.isRunning()).forEach(this::raise);
        if (!announced.isEmpty() || found.size() >= STEP) {
            loop.wake();
        }
    }

    /** The delivery is marked as alarmed last, so that a crash repeats the alarm and does not lose it. */
    private void raise(Unraised dead) {
        DeadLetter letter = dead.letter();
        LOG.warning("Dead letter: " + letter.eventId() + " on " + letter.topic() + " for " + letter.subscriber()
                + ", on attempt " + letter.attempts());
        try {
            host.accept(letter);
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "An observer of DeadLetter failed", e);
        }
        database.inTransaction(
                () -> new DeliveryTable(database).markAlarmed(letter.subscriber(), dead.position(), dead.diedAt()));
    }
}
