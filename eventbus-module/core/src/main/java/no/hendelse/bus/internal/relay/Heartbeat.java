package no.hendelse.bus.internal.relay;

import java.util.Collection;
import java.util.concurrent.Semaphore;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.threads.Outage;

/**
 * Tells the tables that this node's subscribers are alive, and fires the recurring topics. It has its own thread
 * because the relay's waits for as long as the broker is away, and a running subscriber must never look removed.
 */
public final class Heartbeat extends Loop {
    private final Database database;
    private final Collection<SubscriberModel> subscribers;
    private final Subscriptions subscriptions;
    private final Schedules schedules;
    private final Outage outage;
    private final Semaphore ticks = new Semaphore(1);

    /** The subscribers are a live view, which temporary ones join and leave. */
    public Heartbeat(Database database, Collection<SubscriberModel> subscribers, Schedules schedules) {
        this.database = database;
        this.subscribers = subscribers;
        this.subscriptions = new Subscriptions(database);
        this.schedules = schedules;
        this.outage =
                new Outage("The heartbeat to the " + database.environment().id() + " database");
    }

    public void tick() {
        ticks.release();
    }

    @Override
    public void stop() {
        super.stop();
        tick();
    }

    @Override
    protected void step() throws InterruptedException {
        ticks.acquire();
        ticks.drainPermits();
        if (isRunning()) {
            persist(
                    outage,
                    () -> database.inTransaction(() -> {
                        subscriptions.register(subscribers);
                        subscriptions.removeLapsed();
                    }));
            persist(outage, () -> database.inTransaction(schedules::fireDue));
        }
    }
}
