package no.hendelse.bus.internal.upkeep;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.state.DueTime;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;

/** Finds the work that no wake-up has announced, such as a dead node's, or a retry while the broker is away. */
public final class Sweep implements Loop.Step {
    /** A lane frees what its own deliveries have held. The sweep covers for a lane that died first, so a few keys at a tick are enough. */
    private static final int KEYS_AT_A_TICK = 100;

    private static final int KEYS_AT_A_TIME = 5000;

    private static final String DUE = Database.HOT + """
            select name, case when not paused then
                         coalesce((select position from eventbus.outbox_deliveries
                                   where subscriber between name and name and %s order by subscriber, position limit 1),
                                  (select position from eventbus.outbox_deliveries
                                   where subscriber = name and %s order by turn, position limit 1)) end as first
            from eventbus.subscribers""".formatted(DueTime.HAS_COME, DueTime.IS_DEFERRED);

    private final Database database;
    private final Consumer<Map<String, Optional<Long>>> lanes;
    private final AtomicBoolean allKeysWanted = new AtomicBoolean(true);
    private boolean checksAllKeys;
    private DeliveryTable.Checked checked = DeliveryTable.Checked.NONE;

    /** @param lanes gets every subscriber. One that has work and is not paused comes with the position of its first due delivery, or of a deferred one */
    public Sweep(Database database, Consumer<Map<String, Optional<Long>>> lanes) {
        this.database = database;
        this.lanes = lanes;
    }

    /** Has the next run go through all keys. For a node's start and an operator's action, which may free many at once. */
    public void checkAllKeys() {
        allKeysWanted.set(true);
    }

    @Override
    public void run(Loop loop) {
        if (allKeysWanted.getAndSet(false)) {
            checksAllKeys = true;
            checked = DeliveryTable.Checked.NONE;
        }
        checked = database.inBareTransaction(() -> {
            lanes.accept(database.sql(DUE).map("name", row -> Optional.ofNullable(row.getObject("first", Long.class))));
            return new DeliveryTable(database)
                    .releaseUnblocked(checked, checksAllKeys ? KEYS_AT_A_TIME : KEYS_AT_A_TICK);
        });
        checksAllKeys &= !checked.isAll();
        if (checksAllKeys || checked.released() > 0) {
            loop.wake();
        }
    }
}
