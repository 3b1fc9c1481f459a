package no.hendelse.bus.internal.delivery;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.function.Supplier;

/** Gives work on the bus's own threads the request context that those threads lack. */
@ApplicationScoped
public class RequestScope {
    /** A controller remembers whether it has begun a request. Shared between threads, it would leave some requests open for good. */
    @Inject
    Instance<RequestContextController> controllers;

    /** Returns what ends the request. */
    Runnable begin() {
        RequestContextController controller = controllers.get();
        boolean begun = controller.activate();
        return () -> {
            if (begun) {
                controller.deactivate();
            }
            controllers.destroy(controller);
        };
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
