package no.hendelse.bus.internal.relay;

import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.threads.Outage;

/**
 * Moves one environment's work from the tables to the broker. It is the only sender on its node: whoever else wants a
 * message sent marks the delivery as unsent and wakes it, so no handler or request ever waits for the broker.
 */
public final class Relay extends Loop {
    static final String LOCK = "pg_advisory_xact_lock(hashtext('hendelse.relay'))";

    private final Database database;
    private final Transport transport;

    private final Wakeups wakeups;
    private final Outgoing outgoing;
    private final Sweep sweep;
    private final Statistics statistics;
    private final Outage databaseOutage;
    private final Outage brokerOutage;
    private final AtomicBoolean sweepIsDue = new AtomicBoolean();

    public Relay(Database database, Transport transport, Wakeups wakeups, Sweep sweep, Tally tally) {
        this.database = database;
        this.transport = transport;

        this.wakeups = wakeups;
        this.outgoing = new Outgoing(database, tally);
        this.sweep = sweep;
        this.statistics = new Statistics(database);
        this.databaseOutage = new Outage("Reading the " + database.environment().id() + " outbox");
        this.brokerOutage =
                new Outage("Sending to the broker for " + database.environment().id());
    }

    /**
     * Keeps every node's relay waiting until the caller's transaction ends. It is a statement of its own, so that the
     * next one's snapshot sees what the lock's last holder committed.
     */
    public static void lock(Database database) {
        database.sql("select " + LOCK).run();
    }

    public void start(ThreadFactory threads) {
        tick();
        Thread thread = start(threads, "hendelse-" + database.environment().id() + "-relay");
        wakeups.signal(database.environment()).deliverInline(transport.isInline() ? thread : null);
    }

    @Override
    protected void finish() {
        wakeups.signal(database.environment()).deliverInline(null);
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
        wakeups.signal(database.environment()).await();
        if (!isRunning()) {
            return;
        }
        if (sweepIsDue.getAndSet(false)) {

            send(persist(databaseOutage, () -> database.inTransaction(sweep::run)));
        }
        Outgoing.Round round = persist(databaseOutage, () -> database.inTransaction(outgoing::take));
        persist(databaseOutage, () -> statistics.grownBy(round.events()));
        send(round.messages());
        if (round.more()) {
            wakeups.wake(database.environment());
        }
    }

    /** After the commit, since a send can block. Nothing later is relayed until these are sent, which keeps their order. */
    private void send(List<Message> messages) throws InterruptedException {
        if (!messages.isEmpty()) {
            persist(brokerOutage, () -> transport.send(messages));
        }
    }
}
