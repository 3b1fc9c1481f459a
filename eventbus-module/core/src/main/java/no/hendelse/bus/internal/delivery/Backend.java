package no.hendelse.bus.internal.delivery;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/** The PostgreSQL process that a claim ran in, and the start of its transaction. */
record Backend(int pid, Instant since) {
    private static final String LIVES = "select from pg_stat_activity where pid = :pid";
    private static final String END =
            "select pg_terminate_backend(pid) from pg_stat_activity where pid = :pid and xact_start = :since";

    static Backend read(ResultSet row) throws SQLException {
        return new Backend(row.getInt("backend"), Sql.instant(row, "backend_since"));
    }

    boolean lives(Database database) {
        return database.sql(LIVES).with("pid", pid).exists();
    }

    /** Frees the row if PostgreSQL is still in the attempt's transaction, as when we gave up on a statement that goes on. */
    void end(Database database) {
        database.sql(END).with("pid", pid).with("since", since).run();
    }
}
