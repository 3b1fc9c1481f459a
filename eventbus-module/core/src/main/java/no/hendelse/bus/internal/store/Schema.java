package no.hendelse.bus.internal.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import javax.sql.DataSource;
import no.hendelse.bus.Environment;
import no.hendelse.bus.spi.DatabaseFailure;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Migrations;
import no.hendelse.bus.support.Setting;

/** The bus's own tables, which either it or a DBA migrates. */
public final class Schema {
    /** The number of the last migration. */
    public static final int VERSION = 15;

    private static final Setting MIGRATIONS = Setting.named("migrations");
    private static final String HAS_VERSION =
            "select from pg_proc where proname = 'schema_version' and pronamespace = to_regnamespace('eventbus')";

    private Schema() {}

    /** Call it outside a transaction. */
    public static void prepare(DataSource dataSource) {
        requirePostgres(dataSource);
        String choice = MIGRATIONS.find().orElse("on").toLowerCase(Locale.ROOT);
        switch (choice) {
            case "on", "true" -> Migrations.apply(dataSource, "eventbus");
            case "off", "false" -> requireCurrent(dataSource);
            default -> throw MIGRATIONS.invalid("is '" + choice + "'. It may be 'on' or 'off'");
        }
    }

    /** WildFly's and Payara's default data source is an H2 database. */
    private static void requirePostgres(DataSource dataSource) {
        try (Connection connection = dataSource.getConnection()) {
            String product = connection.getMetaData().getDatabaseProductName();
            if (!product.equals("PostgreSQL")) {
                throw new IllegalStateException(
                        DataSources.nameOf(Environment.current()) + " is a data source for " + product
                                + ", and the bus needs PostgreSQL. Set hendelse.datasource to the JNDI name of the data source that your code writes to");
            }
        } catch (SQLException e) {
            throw new DatabaseFailure(e);
        }
    }

    private static void requireCurrent(DataSource dataSource) {
        long found = new Sql(dataSource, HAS_VERSION).exists()
                ? new Sql(dataSource, "select eventbus.schema_version()").number()
                : 0;
        if (found < VERSION) {
            throw MIGRATIONS.invalid(
                    "is off, and the schema eventbus is not at version " + VERSION + ". Apply the files up to V"
                            + VERSION + " that it lacks, from hendelse/migration/eventbus in the jar of hendelse-core");
        }
    }
}
