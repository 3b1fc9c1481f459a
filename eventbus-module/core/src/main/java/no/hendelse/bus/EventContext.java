package no.hendelse.bus;

import java.util.Optional;

/**
 * Carries who is asking, such as a request's user and tenant, from a fire to the handlers. Implement it in one application
 * scoped bean. The record is stored with each event, and the events that handlers fire inherit it.
 *
 * @param <C> a record, whose components may be marked {@link Tenant}, {@link Reference} and {@link Personal}
 */
public interface EventContext<C extends Record> {
    /** Called at each fire outside a handler. If this method needs a CDI scope that is not active, the event gets no context. */
    Optional<C> capture();

    /** Called before the handler of an event that has a context. The bus closes the result once the handler's work is done. */
    AutoCloseable restore(C context);
}
