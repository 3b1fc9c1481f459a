package no.hendelse.bus.internal.state;

import java.time.Instant;
import no.hendelse.bus.internal.store.Database;

/** The PostgreSQL process that a claim ran in, and the start of its transaction. */
public record DatabaseSession(int pid, Instant since) {
    /** A process that has been told to end is listed for a moment longer. */
    private static final String IS_ALIVE = """
            select pg_sleep(0.05);
            select from pg_stat_activity where pid = :pid""";

    private static final String END = "select eventbus.end_transactions(:node, :pid, :since)";

    public boolean isAlive(Database database) {
        return database.sql(IS_ALIVE).with("pid", pid).exists();
    }

    /** Frees the delivery's row if PostgreSQL is still in the claim's transaction, as when a statement outlasts its handler. */
    public void endTransaction(Database database) {
        database.sql(END)
                .with("node", database.node())
                .with("pid", pid)
                .with("since", since)
                .run();
    }
}
