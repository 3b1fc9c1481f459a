package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.store.Databases;

/** Whether this node reaches the current environment's database and broker, as its own threads last found. It never waits. */
@ApplicationScoped
public class Connections {
    @Inject
    Bus bus;

    @Inject
    Databases databases;

    public boolean isDatabaseUp() {
        return bus.isDatabaseUp(Environment.current());
    }

    /** Tell it of a request that the database has failed. Only so can it learn at once that the disk is full. */
    public void hearOf(Throwable failure) {
        if (isDatabaseUp()) {
            databases.current().disk().hearOf(failure);
        }
    }

    /** Empty if there is no broker. */
    public Optional<Boolean> isBrokerUp() {
        return bus.isBrokerUp(Environment.current());
    }
}
