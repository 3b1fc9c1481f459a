package no.hendelse.bus.support;

import java.util.ServiceConfigurationError;
import javax.sql.DataSource;
import no.hendelse.bus.internal.server.Quirks;
import org.flywaydb.core.Flyway;

/** Flyway, set up for one schema with a history of its own. */
public final class Migrations {
    private Migrations() {}

    /** Brings a schema up to date from the classpath folder {@code hendelse/migration/SCHEMA}. Call it outside a transaction. */
    public static void apply(DataSource dataSource, String schema) {
        try {
            Flyway.configure(Quirks.plainClassLoader())
                    .dataSource(dataSource)
                    .schemas(schema)
                    .locations("classpath:hendelse/migration/" + schema)
                    .failOnMissingLocations(true)
                    // Another node may be migrating a large table, and the default gives up after 50 s.
                    .lockRetryCount(-1)
                    .load()
                    .migrate();
        } catch (LinkageError | ServiceConfigurationError e) {
            throw new IllegalStateException("Flyway's jars do not fit together: " + e
                    + ". Declare org.flywaydb:flyway-database-postgresql in the version that your flyway-core has");
        }
    }
}
