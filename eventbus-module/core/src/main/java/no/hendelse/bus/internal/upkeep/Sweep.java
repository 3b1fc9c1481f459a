package no.hendelse.bus.internal.upkeep;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;

/**
 * Finds the work that no wake-up has announced, such as a dead node's, or a retry while the broker is away.
 *
 * @param lanes gets the subscribers that are not paused, each with the position of its first due delivery
 */
public record Sweep(Database database, Consumer<Map<String, Optional<Long>>> lanes) implements Loop.Step {
    private static final String DUE = Database.HOT + """
            select name, (select position from eventbus.outbox_deliveries
                          where subscriber between name and name and settled_at is null and due_at <= statement_timestamp()
                          order by subscriber, position limit 1) as first
            from eventbus.subscribers where not paused""";

    private static final String IS_ANY_HELD = "select from eventbus.outbox_deliveries where state = 'held' limit 1";

    @Override
    public void run(Loop loop) {
        boolean anyHeld = database.inBareTransaction(() -> {
            lanes.accept(database.sql(DUE).map("name", row -> Optional.ofNullable(row.getObject("first", Long.class))));
            return database.sql(IS_ANY_HELD).exists();
        });
        if (anyHeld && database.withFreshPlans(new DeliveryTable(database)::releaseUnblocked) > 0) {
            loop.wake();
        }
    }
}
