package no.hendelse.bus.internal.relay;

import java.util.Collection;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.threads.Outage;
import no.hendelse.bus.internal.threads.TickLoop;

/**
 * Tells the tables that this node's subscribers are alive, fires the recurring topics, and stores the tally. It has its own thread
 * because the relay's waits for as long as the broker is away, and a running subscriber must never look removed.
 */
public final class Heartbeat extends TickLoop {
    private final Database database;
    private final Collection<SubscriberModel> subscribers;
    private final Subscriptions subscriptions;
    private final Schedules schedules;
    private final Tally tally;
    private final Outage outage;

    /** The subscribers are a live view, which temporary ones join and leave. */
    public Heartbeat(Database database, Collection<SubscriberModel> subscribers, Schedules schedules, Tally tally) {
        this.tally = tally;
        this.database = database;
        this.subscribers = subscribers;
        this.subscriptions = new Subscriptions(database);
        this.schedules = schedules;
        this.outage =
                new Outage("The heartbeat to the " + database.environment().id() + " database");
    }

    @Override
    protected void work() throws InterruptedException {
        persist(
                outage,
                () -> database.inTransaction(() -> {
                    subscriptions.register(subscribers);
                    subscriptions.removeLapsed();
                }));
        persist(outage, () -> database.inTransaction(schedules::fireDue));
        persist(outage, () -> database.inTransaction(() -> tally.store(database)));
    }
}
