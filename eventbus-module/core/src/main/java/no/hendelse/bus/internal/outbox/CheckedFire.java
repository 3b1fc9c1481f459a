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

/**
 * Closes the two ways in which a fire can return without the outbox having heard of it. An async observer runs after
 * the producer has moved on; and once the application has stopped, the container skips observers without a word, while
 * a transaction on a thread of the host's can still commit.
 */
@Decorator
@Dependent
@Priority(Interceptor.Priority.LIBRARY_BEFORE)
class CheckedFire<T extends DomainEvent> implements Event<T>, Serializable {
    private static final long serialVersionUID = 1L;

    private final Event<T> delegate;
    private final Outbox outbox;

    @Inject
    CheckedFire(@Delegate @Any Event<T> delegate, Outbox outbox) {
        this.delegate = delegate;
        this.outbox = outbox;
    }

    @Override
    public void fire(T event) {
        int before = outbox.capturedSoFar();
        delegate.fire(event);
        if (outbox.capturedSoFar() == before) {
            throw new IllegalStateException(
                    event.getClass().getName() + " was not stored, because the application has stopped");
        }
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
        return new CheckedFire<>(delegate.select(qualifiers), outbox);
    }

    @Override
    public <U extends T> Event<U> select(Class<U> subtype, Annotation... qualifiers) {
        return new CheckedFire<>(delegate.select(subtype, qualifiers), outbox);
    }

    @Override
    public <U extends T> Event<U> select(TypeLiteral<U> subtype, Annotation... qualifiers) {
        return new CheckedFire<>(delegate.select(subtype, qualifiers), outbox);
    }
}
