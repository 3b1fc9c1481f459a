package no.hendelse.bus.internal.wakeup;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/**
 * Works with no broker. A timer in memory brings retries, and while other nodes run, it looks for new deliveries every
 * 150 ms. That needs no connection of its own and passes a pooler, which {@code LISTEN} does not.
 */
public final class DatabaseMessenger implements Messenger {
    private static final Duration POLL = Duration.ofMillis(150);

    /** More retries than this are left to the tick. */
    private static final int MOST_WAITING = 100_000;

    private static final String LAST =
            Database.HOT + "select coalesce(max(position), 0) from eventbus.outbox_deliveries";

    private static final String NEW = """
            select subscriber, min(topic) as topic, min(position) as first from eventbus.outbox_deliveries
            where position > :after and position <= :last group by 1""";

    private final Database database;
    private final ScheduledThreadPoolExecutor timer;
    private @Nullable Listener listener;
    private OptionalLong seen = OptionalLong.empty();

    public DatabaseMessenger(Database database, ScheduledThreadPoolExecutor timer) {
        this.database = database;
        this.timer = timer;
    }

    @Override
    public Loop open(Listener opened) {
        listener = opened;
        return new Loop(database.environment(), "poll", loop -> poll(loop, opened));
    }

    @Override
    public void send(Wakeup wakeup) {
        Listener here = requireNonNull(listener);
        if (wakeup.kind() == Wakeup.Kind.DEAD) {
            here.woken(wakeup);
        } else if (!wakeup.notBefore().equals(Instant.EPOCH) && timer.getQueue().size() < MOST_WAITING) {
            Future<?> unused = timer.schedule(
                    () -> here.woken(wakeup),
                    Duration.between(Instant.now(), wakeup.notBefore()).toMillis() + 1,
                    TimeUnit.MILLISECONDS);
        }
    }

    private void poll(Loop loop, Listener here) {
        if (loop.pause(POLL)) {
            seen = database.contact().hasCompany()
                    ? OptionalLong.of(database.inBareTransaction(() -> wakeForNew(here)))
                    : OptionalLong.empty();
            loop.wake();
        }
    }

    /** Returns the last position. */
    private long wakeForNew(Listener here) {
        long last = database.sql(LAST).first(row -> row.getLong(1)).orElseThrow();
        if (seen.isEmpty()) {
            here.lookForWork();
        } else if (last > seen.getAsLong()) {
            database.sql(NEW)
                    .with("after", seen.getAsLong())
                    .with("last", last)
                    .list(row -> new Wakeup(
                            Wakeup.Kind.DELIVERY,
                            row.getString("topic"),
                            row.getLong("first"),
                            List.of(row.getString("subscriber")),
                            Instant.EPOCH))
                    .forEach(here::woken);
        }
        return last;
    }
}
