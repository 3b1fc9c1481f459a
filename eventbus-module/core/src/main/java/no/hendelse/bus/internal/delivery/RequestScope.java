package no.hendelse.bus.internal.delivery;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.inject.Inject;
import java.util.function.Supplier;

/** Gives work on the bus's own threads the request context that those threads lack. */
@ApplicationScoped
public class RequestScope {
    @Inject
    RequestContextController controller;

    /** Returns what ends the request. */
    Runnable begin() {
        return controller.activate() ? controller::deactivate : () -> {};
    }

    public <T> T call(Supplier<T> work) {
        Runnable end = begin();
        try {
            return work.get();
        } finally {
            end.run();
        }
    }
}
