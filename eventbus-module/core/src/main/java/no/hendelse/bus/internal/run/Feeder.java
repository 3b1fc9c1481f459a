package no.hendelse.bus.internal.run;

import java.time.Duration;
import java.util.List;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Outage;
import no.hendelse.bus.internal.threads.TickLoop;

/** Keeps the running replays and backfills going. Any node can, since their cursors are in the tables. */
public final class Feeder extends TickLoop {
    private static final long SHORTEST_MILLIS = 10;
    private static final long LONGEST_MILLIS = 500;

    private final Database database;
    private final RunTable runs;
    private final Outage outage;
    private final Outage feeding;

    public Feeder(Database database, Wakeups wakeups) {
        this.database = database;
        this.runs = new RunTable(database, wakeups);
        this.outage = new Outage(
                "Looking for replays and backfills in " + database.environment().id());
        this.feeding =
                new Outage("A replay or backfill in " + database.environment().id());
    }

    @Override
    protected void work() throws InterruptedException {
        long millis = SHORTEST_MILLIS;
        while (pause(Duration.ofMillis(millis))) {
            List<Long> running = persist(outage, () -> database.inTransaction(runs::running));
            if (running.isEmpty()) {
                return;
            }
            millis = Math.min(2 * millis, LONGEST_MILLIS);
            for (long id : running) {
                try {
                    millis = database.withFreshPlans(() -> runs.advance(id)) ? SHORTEST_MILLIS : millis;
                    feeding.over();
                } catch (RuntimeException e) {
                    // It is tried again in the next round, and must not keep the others waiting.
                    feeding.seen(e);
                }
            }
        }
    }
}
