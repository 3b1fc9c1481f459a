package no.hendelse.bus.internal.store;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;
import jakarta.transaction.UserTransaction;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.sql.DataSource;
import no.hendelse.bus.Environment;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.DataSources;

/** The environments' databases. Each is migrated on first use, since a host's startup bean may fire before the bus starts. */
@ApplicationScoped
public class Databases {
    private final Map<Environment, Database> open = new ConcurrentHashMap<>();
    private final String node = "hendelse-" + UUID.randomUUID();

    @Inject
    UserTransaction transaction;

    @Inject
    Migrator migrator;

    @Resource
    TransactionSynchronizationRegistry registry;

    public Database current() {
        Environment environment = Environment.current();
        Database database = open.get(environment);
        if (database == null) {
            // With no lock, so that a sandbox that hangs delays nobody in live. Flyway has its own.
            DataSource dataSource = DataSources.of(environment);
            migrator.migrate(dataSource);
            database = open.computeIfAbsent(
                    environment, key -> new Database(key, node, dataSource, transaction, registry));
        }
        return database;
    }

    /** Runs an operation in one transaction on the current environment's database. */
    public <T> T call(Function<Database, T> operation) {
        Database database = current();
        return database.withFreshPlans(() -> operation.apply(database));
    }

    /** By the database's clock. */
    public Instant now() {
        return call(database -> database.sql("select statement_timestamp() as now")
                .first(row -> Sql.instant(row, "now"))
                .orElseThrow());
    }

    @Dependent
    static class Migrator {
        @Transactional(Transactional.TxType.NOT_SUPPORTED)
        void migrate(DataSource dataSource) {
            Schema.prepare(dataSource);
        }
    }
}
