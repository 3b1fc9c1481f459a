package no.hendelse.bus.internal.delivery;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import no.hendelse.bus.spi.Sql;

/** The PostgreSQL process that a claim ran in, and the start of its transaction. */
record Backend(int pid, Instant since) {
    static Backend read(ResultSet row) throws SQLException {
        return new Backend(row.getInt("backend"), Sql.instant(row, "backend_since"));
    }
}
