package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.function.Function;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Sql;

/** Runs an operation in one transaction on the current environment's database. */
@ApplicationScoped
class Transactions {
    @Inject
    Databases databases;

    <T> T call(Function<Database, T> operation) {
        Database database = databases.current();
        return database.withFreshPlans(() -> operation.apply(database));
    }

    /** By the database's clock. */
    Instant now() {
        return call(database -> database.sql("select statement_timestamp() as now")
                .first(row -> Sql.instant(row, "now"))
                .orElseThrow());
    }
}
