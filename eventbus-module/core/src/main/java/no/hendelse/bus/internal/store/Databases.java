package no.hendelse.bus.internal.store;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;
import jakarta.transaction.UserTransaction;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Migrations;

/** The environments' databases. */
@ApplicationScoped
public class Databases {
    private final Map<Environment, Database> databases = new EnumMap<>(Environment.class);

    @Inject
    UserTransaction transaction;

    @Inject
    Migrator migrator;

    @Resource
    TransactionSynchronizationRegistry registry;

    /** Migrates on first use, since a host's own startup bean may fire an event before the bus has started. */
    @PostConstruct
    void open() {
        for (Environment environment : DataSources.environments()) {
            DataSource dataSource = DataSources.of(environment);
            migrator.migrate(dataSource);
            databases.put(environment, new Database(environment, dataSource, transaction, registry));
        }
    }

    public List<Database> all() {
        return List.copyOf(databases.values());
    }

    public Database current() {
        Database database = databases.get(Environment.current());
        if (database == null) {
            throw new IllegalStateException("There is no sandbox here. Set hendelse.sandbox.datasource to have one");
        }
        return database;
    }

    @Dependent
    static class Migrator {
        @Transactional(Transactional.TxType.NOT_SUPPORTED)
        void migrate(DataSource dataSource) {
            Migrations.apply(dataSource, "eventbus");
        }
    }
}
