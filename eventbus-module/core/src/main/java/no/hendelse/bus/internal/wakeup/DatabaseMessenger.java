package no.hendelse.bus.internal.wakeup;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Wakeup;

/**
 * Works with no broker. A timer in memory brings retries, and while other nodes run, a loop polls for new deliveries every
 * 150 ms. Unlike {@code LISTEN}, polling needs no connection of its own and works through a connection pooler.
 */
public final class DatabaseMessenger implements Messenger {
    private static final Duration POLL = Duration.ofMillis(150);

    /** Beyond this many timers, retries are left for the five-second tick to find. */
    private static final int MOST_WAITING = 100_000;

    private static final String LAST =
            Database.HOT + "select coalesce(max(position), 0) from eventbus.outbox_deliveries";

    private static final String NEW = """
            select subscriber, min(topic) as topic, min(position) as first from eventbus.outbox_deliveries
            where position > :after and position <= :last group by 1""";

    private final Database database;
    private final ScheduledThreadPoolExecutor timer;
    private final Listener here;
    private final Loop loop;
    private OptionalLong seen = OptionalLong.empty();

    public DatabaseMessenger(Database database, ScheduledThreadPoolExecutor timer, Listener here) {
        this.here = here;
        this.loop = new Loop(database.environment(), "poll", running -> poll());
        this.database = database;
        this.timer = timer;
    }

    @Override
    public Loop loop() {
        return loop;
    }

    @Override
    public void send(Wakeup wakeup) {
        if (wakeup.kind() == Wakeup.Kind.DEAD) {
            here.woken(wakeup);
        } else if (!wakeup.isNow() && timer.getQueue().size() < MOST_WAITING) {
            Future<?> unused = timer.schedule(
                    () -> here.woken(wakeup),
                    Duration.between(Instant.now(), wakeup.notBefore()).toMillis() + 1,
                    TimeUnit.MILLISECONDS);
        }
    }

    private void poll() {
        if (loop.pause(POLL)) {
            seen = database.contact().hasCompany()
                    ? OptionalLong.of(database.inBareTransaction(this::wakeForNew))
                    : OptionalLong.empty();
            loop.wake();
        }
    }

    /** Returns the last position. */
    private long wakeForNew() {
        long last = database.sql(LAST).number();
        if (seen.isEmpty()) {
            here.lookForWork();
        } else if (last > seen.getAsLong()) {
            database.sql(NEW)
                    .with("after", seen.getAsLong())
                    .with("last", last)
                    .list(row -> Wakeup.now(
                            row.getString("topic"), row.getLong("first"), List.of(row.getString("subscriber"))))
                    .forEach(here::woken);
        }
        return last;
    }
}
