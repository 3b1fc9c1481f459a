package no.hendelse.bus.internal.delivery;

import java.util.Optional;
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

    @Override
    protected void step() throws InterruptedException {
        try (Broker.Inbox inbox = opener.get()) {
            brokerOutage.over();
            while (isRunning()) {
                Optional<Message> message = inbox.next();
                if (message.isPresent()) {
                    persist(databaseOutage, () -> task.accept(message.get(), this::isRunning));
                }
            }
        } catch (RuntimeException | Error e) {
            backOff(brokerOutage, e);
        }
    }
}
