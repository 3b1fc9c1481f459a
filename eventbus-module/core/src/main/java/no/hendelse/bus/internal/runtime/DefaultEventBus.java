package no.hendelse.bus.internal.runtime;

import static java.util.Objects.requireNonNull;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Job;
import no.hendelse.bus.Subscription;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.outbox.Outbox;

@ApplicationScoped
class DefaultEventBus implements EventBus {
    @Inject
    Outbox outbox;

    @Inject
    Catalog catalog;

    @Inject
    Bus bus;

    @Resource
    TransactionSynchronizationRegistry registry;

    @Override
    public String enqueue(Job job) {
        return outbox.add(job, null);
    }

    @Override
    public String enqueue(Job job, Instant dueAt) {
        return outbox.add(job, requireNonNull(dueAt));
    }

    @Override
    public boolean cancel(String jobId) {
        return outbox.cancel(jobId);
    }

    @Override
    public <T extends DomainEvent> Subscription subscribe(Class<T> type, BiConsumer<T, Envelope> handler) {
        return subscribe(catalog.temporary(type, List.of(), handler));
    }

    @Override
    public Subscription subscribe(String topic, BiConsumer<DomainEvent, Envelope> handler) {
        return subscribe(catalog.temporary(DomainEvent.class, List.of(topic), handler));
    }

    @Override
    public void awaitIdle(Duration patience) {
        if (registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION) {
            throw new IllegalStateException(
                    "awaitIdle was called in a transaction, whose events no handler can get yet. Call it after the commit");
        }
        bus.apart(Environment.current(), engine -> engine.awaitIdle(patience));
    }

    private Subscription subscribe(SubscriberModel subscriber) {
        Environment environment = Environment.current();
        bus.apart(environment, engine -> engine.subscribe(subscriber));
        return new Subscription() {
            @Override
            public String id() {
                return subscriber.name();
            }

            @Override
            public void close() {
                bus.apart(environment, engine -> engine.unsubscribe(subscriber.name()));
            }
        };
    }
}
