package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.function.Function;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;

/** Runs an operation in one transaction on the current environment's database. */
@ApplicationScoped
class Transactions {
    @Inject
    Databases databases;

    <T> T call(Function<Database, T> operation) {
        Database database = databases.current();
        return database.withFreshPlans(() -> operation.apply(database));
    }
}
