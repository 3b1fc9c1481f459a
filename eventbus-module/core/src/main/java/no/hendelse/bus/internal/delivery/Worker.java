package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import no.hendelse.bus.internal.broker.Broker;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.threads.Outage;

/** Takes messages from one inbox, one at a time. Without the database it waits; without the broker it reconnects. */
public final class Worker extends Loop {
    private final Supplier<Broker.Inbox> opener;
    private final BiConsumer<Message, BooleanSupplier> task;
    private final Outage brokerOutage;
    private final Outage databaseOutage;
    private final CountDownLatch tried = new CountDownLatch(1);

    /** The task gets each message, and a way to ask whether the worker is still meant to run. */
    public Worker(
            Supplier<Broker.Inbox> opener,
            BiConsumer<Message, BooleanSupplier> task,
            Outage brokerOutage,
            Outage databaseOutage) {
        this.opener = opener;
        this.task = task;
        this.brokerOutage = brokerOutage;
        this.databaseOutage = databaseOutage;
    }

    /** Waits until it has opened its inbox, or failed to. */
    public void awaitFirstTry(Duration patience) {
        try {
            tried.await(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    protected void step() throws InterruptedException {
        try (Broker.Inbox inbox = opener.get()) {
            tried.countDown();
            brokerOutage.over();
            while (isRunning()) {
                Optional<Message> message = inbox.next();
                if (message.isPresent()) {
                    persist(databaseOutage, () -> task.accept(message.get(), this::isRunning));
                }
            }
        } catch (RuntimeException | Error e) {
            tried.countDown();
            backOff(brokerOutage, e);
        }
    }
}
