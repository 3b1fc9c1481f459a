package no.hendelse.bus.internal.run;

import java.util.List;
import java.util.function.Consumer;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/** Gives up all of a subscriber's unsettled deliveries on some topics. */
public final class Unsettled {
    private static final int STEP = 20_000;

    private static final String DISCARD = """
            update eventbus.outbox_deliveries
            set state = 'discarded', generation = generation + 1, due_at = null, leased_to = null,
                settled_at = statement_timestamp(), discard_reason = :reason
            where (position, subscriber) in (
                select position, subscriber from eventbus.outbox_deliveries
                where subscriber = :name and topic = any (:topics::text[]) and settled_at is null
                limit :limit for no key update)
            returning event_seq""";

    private Unsettled() {}

    /**
     * Waits for those that are running, and returns how many it has discarded. None is made until the caller's transaction ends.
     *
     * @param afterStep gets their events, some at a time
     */
    public static int discard(
            Database database, String subscriber, List<String> topics, String reason, Consumer<List<Long>> afterStep) {
        Sql step = database.sql(DISCARD)
                .with("name", subscriber)
                .with("topics", topics)
                .with("reason", reason)
                .with("limit", STEP);
        int discarded = untilDone(step, afterStep);
        // Only now, since every node's relay waits for it.
        Relay.lock(database);
        return discarded + untilDone(step, afterStep);
    }

    private static int untilDone(Sql step, Consumer<List<Long>> afterStep) {
        int discarded = 0;
        List<Long> events;
        do {
            events = step.list(row -> row.getLong(1));
            afterStep.accept(events);
            discarded += events.size();
        } while (!events.isEmpty());
        return discarded;
    }
}
