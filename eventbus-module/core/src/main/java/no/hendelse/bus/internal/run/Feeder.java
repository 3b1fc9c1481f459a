package no.hendelse.bus.internal.run;

import java.time.Duration;
import java.util.List;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.internal.threads.Loop;

/** Keeps the running replays, backfills and rebuilds going. Any node can do so, since the runs' cursors are in the tables. */
public final class Feeder implements Loop.Step {
    private static final long SHORTEST_MILLIS = 10;
    private static final long LONGEST_MILLIS = 500;

    private final Database database;
    private final RunTable runs;
    private final FailureLog failures;

    public Feeder(Database database, RunTable runs) {
        this.database = database;
        this.runs = runs;
        this.failures = new FailureLog(
                "A replay, backfill or rebuild in " + database.environment().id());
    }

    @Override
    public void run(Loop loop) {
        long millis = SHORTEST_MILLIS;
        while (loop.pause(Duration.ofMillis(millis))) {
            List<Long> running = database.inTransaction(runs::running);
            if (running.isEmpty()) {
                return;
            }
            millis = Math.min(2 * millis, LONGEST_MILLIS);
            for (long id : running) {
                try {
                    millis = database.withFreshPlans(() -> runs.advance(id)) ? SHORTEST_MILLIS : millis;
                    failures.over();
                } catch (RuntimeException e) {
                    // This run is tried again in the next round, and must not keep the other runs waiting.
                    failures.seen(e);
                }
            }
        }
    }
}
