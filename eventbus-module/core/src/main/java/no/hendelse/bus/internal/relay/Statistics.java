package no.hendelse.bus.internal.relay;

import no.hendelse.bus.internal.store.Database;

/**
 * Has the outbox analysed each time that it doubles while it is small. PostgreSQL keeps a prepared statement's plan, and
 * a plan made for a few rows would read all of a backlog for each delivery, until autovacuum came by a minute later.
 */
final class Statistics {
    private static final int LOOK_EVERY = 200;

    /** From here on, the plans are those for a table of any size. */
    private static final int LARGE = 20_000;

    private static final String ROWS =
            "select reltuples::bigint from pg_class where oid = 'eventbus.outbox_events'::regclass";

    /** Only the number of rows is wanted. How many are unsettled in the middle of a burst would mislead afterwards. */
    private static final String ANALYSE =
            "analyze (skip_locked) eventbus.outbox_events (seq), eventbus.outbox_deliveries (event_seq)";

    private final Database database;
    private long sinceAnalysis;
    private long sinceLook;

    Statistics(Database database) {
        this.database = database;
    }

    void grownBy(long events) {
        sinceAnalysis += events;
        sinceLook += events;
        if (sinceLook >= LOOK_EVERY) {
            sinceLook = 0;
            database.inTransaction(() -> {
                if (database.sql(ROWS).first(row -> row.getLong(1)).orElseThrow() < Math.min(sinceAnalysis, LARGE)) {
                    sinceAnalysis = 0;
                    database.sql(ANALYSE).run();
                }
            });
        }
    }
}
