package no.hendelse.bus.internal.store;

import java.sql.Connection;
import no.hendelse.bus.spi.DatabaseFailure;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.DataSources;

/** Whether the database's disk is full. The pulse cannot tell, since updating its row needs no new space. */
public final class Disk {
    private static final String FULL = "53100";

    /** Writes half a megabyte to a temporary file, which leaves nothing behind. */
    private static final String PROBE = """
            select set_config('work_mem', '64kB', true);
            select count(*) from generate_series(1, 40000)""";

    private volatile boolean suspect;

    /** The disk is probed only after a statement has found it full, since PostgreSQL may be set to log each temporary file. */
    public void hearOf(Throwable failure) {
        if (DataSources.hasState(failure, FULL)) {
            suspect = true;
        }
    }

    /** Throws if the disk has been full and still is. */
    void requireRoom(Connection connection) {
        if (suspect) {
            try {
                new Sql(connection, PROBE).run();
            } catch (DatabaseFailure e) {
                // Anything else, such as a limit on temporary files, says nothing of the disk.
                if (DataSources.hasState(e, FULL)) {
                    throw e;
                }
            }
            suspect = false;
        }
    }
}
