package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.runtime.Bus;

/** Whether this node reaches the current environment's database and broker, as its own threads last found. It never waits. */
@ApplicationScoped
public class Connections {
    @Inject
    Bus bus;

    public boolean isDatabaseUp() {
        return bus.isDatabaseUp(Environment.current());
    }

    /** Empty if there is no broker. */
    public Optional<Boolean> isBrokerUp() {
        return bus.isBrokerUp(Environment.current());
    }
}
