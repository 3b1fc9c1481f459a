package no.hendelse.bus.internal.relay;

import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Outage;
import no.hendelse.bus.internal.threads.TickLoop;

/** The part of the sweep that sends nothing itself. Its cost grows with what is held, so the relay does not wait for it. */
public final class Mending extends TickLoop {
    /** Only a key's first held delivery can be without a blocker, since it blocks the others. */
    private static final String RELEASE_UNBLOCKED = """
            update eventbus.outbox_deliveries
            set state = 'pending', generation = generation + 1, due_at = statement_timestamp(), unsent = true,
                changed_at = statement_timestamp()
            where state || '' = 'held' and (position, subscriber) in (
                select position, subscriber
                from (select subscriber, ordering_key, min(position) as position from eventbus.outbox_deliveries
                      where state = 'held' group by 1, 2) first
                where position = (select min(position) from eventbus.outbox_deliveries b
                                  where b.subscriber = first.subscriber and b.ordering_key = first.ordering_key
                                    and b.settled_at is null))""";

    private static final String REPEAT_ALARMS = """
            update eventbus.outbox_deliveries set unsent = true
            where (position, subscriber) in (
                select position, subscriber from eventbus.outbox_deliveries
                where died_at < statement_timestamp() - interval '10 seconds' and not alarmed and settled_at is null and not unsent
                limit 500 for update skip locked)""";

    private final Database database;
    private final Wakeups wakeups;
    private final Outage outage;

    public Mending(Database database, Wakeups wakeups) {
        this.database = database;
        this.wakeups = wakeups;
        this.outage = new Outage("Sweeping the " + database.environment().id() + " deliveries");
    }

    /** Frees every held delivery whose blockers have settled, in the caller's transaction, and returns how many. */
    public static int releaseUnblocked(Database database) {
        return database.sql(RELEASE_UNBLOCKED).update();
    }

    @Override
    protected void work() throws InterruptedException {
        if (persist(
                        outage,
                        () -> database.withFreshPlans(() -> releaseUnblocked(database)
                                + database.sql(REPEAT_ALARMS).update()))
                > 0) {
            wakeups.wake(database.environment());
        }
    }
}
