package no.hendelse.bus.support;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** Flyway, set up for one schema with a history of its own. */
public final class Migrations {
    private Migrations() {}

    /**
     * Brings a schema up to date from the classpath folder {@code hendelse/migration/SCHEMA}, which must hold an empty
     * file {@code flyway.location} for Liberty's class loader to show it. Call it outside a transaction.
     */
    public static void apply(DataSource dataSource, String schema) {
        Flyway.configure()
                .dataSource(dataSource)
                .schemas(schema)
                .locations("classpath:hendelse/migration/" + schema)
                .failOnMissingLocations(true)
                .load()
                .migrate();
    }
}
