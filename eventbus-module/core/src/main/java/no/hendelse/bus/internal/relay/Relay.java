package no.hendelse.bus.internal.relay;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import no.hendelse.bus.internal.broker.Broker;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.threads.Outage;

/**
 * Moves one environment's work from the tables to the broker. It is the only sender on its node: whoever else wants a
 * message sent marks the delivery as unsent and wakes it, so no handler or request ever waits for the broker.
 */
public final class Relay extends Loop {
    private final Database database;
    private final Broker broker;
    private final Wakeups wakeups;
    private final Outgoing outgoing;
    private final Sweep sweep;
    private final Outage databaseOutage;
    private final Outage brokerOutage;
    private final AtomicBoolean sweepIsDue = new AtomicBoolean();

    public Relay(Database database, Broker broker, Wakeups wakeups, Sweep sweep) {
        this.database = database;
        this.broker = broker;
        this.wakeups = wakeups;
        this.outgoing = new Outgoing(database);
        this.sweep = sweep;
        this.databaseOutage = new Outage("Reading the " + database.environment().id() + " outbox");
        this.brokerOutage =
                new Outage("Sending to the broker for " + database.environment().id());
    }

    /** The timer's call: finds what no wake-up announced, such as another node's commit or a lost message. */
    public void tick() {
        sweepIsDue.set(true);
        wakeups.wake(database.environment());
    }

    @Override
    public void stop() {
        super.stop();
        wakeups.wake(database.environment());
    }

    @Override
    protected void step() throws InterruptedException {
        wakeups.await(database.environment());
        if (!isRunning()) {
            return;
        }
        if (sweepIsDue.getAndSet(false)) {
            send(persist(databaseOutage, () -> database.inTransaction(sweep::run)));
        }
        Outgoing.Round round = persist(databaseOutage, () -> database.inTransaction(outgoing::take));
        send(round.messages());
        if (round.more()) {
            wakeups.wake(database.environment());
        }
    }

    /** After the commit, since a send can block. Nothing later is relayed until these are sent, which keeps their order. */
    private void send(List<Message> messages) throws InterruptedException {
        if (!messages.isEmpty()) {
            persist(brokerOutage, () -> broker.send(messages));
        }
    }
}
