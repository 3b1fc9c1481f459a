package no.hendelse.bus.internal.delivery;

import java.time.Instant;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;

/** What a worker does with the sweep's probe. */
final class LostMessages {
    private static final int WINDOW = 1000;

    /** The probe came through the queue behind everything sent before it, so what is still due from then was lost. */
    private static final String SEND_AGAIN = """
            update eventbus.outbox_deliveries set unsent = true
            where (position, subscriber) in (
                    select position, subscriber from eventbus.outbox_deliveries
                    where subscriber = :subscriber and not unsent and position <> :position
                      and due_at < :probed_at::timestamptz - interval '1 second'
                    order by due_at, position
                    limit :limit for update skip locked)
              and exists (select from eventbus.outbox_deliveries
                          where position = :position and subscriber = :subscriber and generation = :generation)""";

    private final Database database;
    private final Wakeups wakeups;

    LostMessages(Database database, Wakeups wakeups) {
        this.database = database;
        this.wakeups = wakeups;
    }

    /** Does nothing if the probed delivery has moved on, since its first message then did arrive. */
    void recover(Ticket probe, Instant probedAt) {
        int found;
        do {
            found = database.inTransaction(() -> probe.bind(database.sql(SEND_AGAIN))
                    .with("probed_at", probedAt)
                    .with("limit", WINDOW)
                    .update());
            if (found > 0) {
                wakeups.wake(database.environment());
            }
        } while (found == WINDOW);
    }
}
