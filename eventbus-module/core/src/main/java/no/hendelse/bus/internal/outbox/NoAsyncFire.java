package no.hendelse.bus.internal.outbox;

import jakarta.annotation.Priority;
import jakarta.decorator.Decorator;
import jakarta.decorator.Delegate;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.NotificationOptions;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.util.TypeLiteral;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.util.concurrent.CompletionStage;
import no.hendelse.bus.DomainEvent;

/** An async observer runs after the producer has moved on, so only a decorator can refuse {@code fireAsync} in time. */
@Decorator
@Dependent
@Priority(Interceptor.Priority.LIBRARY_BEFORE)
class NoAsyncFire<T extends DomainEvent> implements Event<T>, Serializable {
    private static final long serialVersionUID = 1L;

    private final Event<T> delegate;
    private final Outbox outbox;

    @Inject
    NoAsyncFire(@Delegate @Any Event<T> delegate, Outbox outbox) {
        this.delegate = delegate;
        this.outbox = outbox;
    }

    @Override
    public void fire(T event) {
        delegate.fire(event);
    }

    @Override
    public <U extends T> CompletionStage<U> fireAsync(U event) {
        throw outbox.refuseAsync(event);
    }

    @Override
    public <U extends T> CompletionStage<U> fireAsync(U event, NotificationOptions options) {
        throw outbox.refuseAsync(event);
    }

    @Override
    public Event<T> select(Annotation... qualifiers) {
        return new NoAsyncFire<>(delegate.select(qualifiers), outbox);
    }

    @Override
    public <U extends T> Event<U> select(Class<U> subtype, Annotation... qualifiers) {
        return new NoAsyncFire<>(delegate.select(subtype, qualifiers), outbox);
    }

    @Override
    public <U extends T> Event<U> select(TypeLiteral<U> subtype, Annotation... qualifiers) {
        return new NoAsyncFire<>(delegate.select(subtype, qualifiers), outbox);
    }
}
