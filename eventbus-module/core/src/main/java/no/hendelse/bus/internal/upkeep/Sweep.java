package no.hendelse.bus.internal.upkeep;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.state.DueTime;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;

/** Finds the work that no wake-up has announced, such as a dead node's, or a retry while the broker is away. */
public final class Sweep implements Loop.Step {
    /** A lane frees what its own deliveries have held. The sweep covers for a lane that died first, so a few keys at a tick are enough. */
    private static final int KEYS_AT_A_TICK = 100;

    private static final String DUE = Database.HOT + """
            select name, coalesce((select position from eventbus.outbox_deliveries
                                   where subscriber between name and name and %s order by subscriber, position limit 1),
                                  (select position from eventbus.outbox_deliveries
                                   where subscriber = name and %s order by turn, position limit 1)) as first
            from eventbus.subscribers where not paused""".formatted(DueTime.HAS_COME, DueTime.IS_DEFERRED);

    private final Database database;
    private final Consumer<Map<String, Optional<Long>>> lanes;
    private DeliveryTable.Checked checked = DeliveryTable.Checked.NONE;

    /** @param lanes gets the subscribers that are not paused, each with the position of its first due delivery, or else of a deferred one */
    public Sweep(Database database, Consumer<Map<String, Optional<Long>>> lanes) {
        this.database = database;
        this.lanes = lanes;
    }

    @Override
    public void run(Loop loop) {
        checked = database.inBareTransaction(() -> {
            lanes.accept(database.sql(DUE).map("name", row -> Optional.ofNullable(row.getObject("first", Long.class))));
            return new DeliveryTable(database).releaseUnblocked(checked, KEYS_AT_A_TICK);
        });
        if (checked.released() > 0) {
            loop.wake();
        }
    }
}
