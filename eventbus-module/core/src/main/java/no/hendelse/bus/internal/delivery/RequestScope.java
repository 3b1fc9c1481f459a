package no.hendelse.bus.internal.delivery;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import java.util.function.Supplier;

/** Gives each attempt the request context that the bus's own threads lack. */
@ApplicationScoped
public class RequestScope {
    @ActivateRequestContext
    public <T> T call(Supplier<T> work) {
        return work.get();
    }
}
