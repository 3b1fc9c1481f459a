package no.hendelse.bus.internal.upkeep;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;

/** Finds the work that no wake-up has announced, such as a dead node's, or a retry while the broker is away. */
public final class Sweep implements Loop.Step {
    private static final String DUE = Database.HOT + """
            select name, (select position from eventbus.outbox_deliveries
                          where subscriber between name and name and settled_at is null and due_at <= statement_timestamp()
                          order by subscriber, position limit 1) as first
            from eventbus.subscribers where not paused""";

    /** Only a key's first held delivery can be without a blocker, since it blocks the others. Its lane frees those. */
    private static final String RELEASE_UNBLOCKED = """
            update eventbus.outbox_deliveries
            set state = 'pending', generation = generation + 1, due_at = statement_timestamp(), changed_at = statement_timestamp()
            where state || '' = 'held' and (position, subscriber) in (
                select position, subscriber
                from (select subscriber, ordering_key, min(position) as position from eventbus.outbox_deliveries
                      where state = 'held' group by 1, 2) first
                where not exists (select from eventbus.outbox_deliveries b
                                  where b.subscriber = first.subscriber and b.ordering_key = first.ordering_key
                                    and b.position < first.position and b.settled_at is null and b.generation > 0 offset 0)
                union all
                select position, subscriber from eventbus.outbox_deliveries where state = 'held' and ordering_key is null)""";

    /** A breaker's failed probes wait for the other deliveries. That is pointless once none of those is due, or the breaker is gone. */
    private static final String UNPARK = """
            update eventbus.outbox_deliveries set parked = false, generation = generation + 1, due_at = statement_timestamp()
            where (position, subscriber) in (
                select position, subscriber from eventbus.outbox_deliveries d join eventbus.subscribers s on s.name = d.subscriber
                where parked and settled_at is null and due_at > statement_timestamp() and leased_to is null
                  and (breaker_opened_at is null or not exists (select from eventbus.outbox_deliveries other
                                                                where other.subscriber = s.name and other.settled_at is null and other.due_at <= statement_timestamp()))
                for no key update of d skip locked)""";

    private static final String IS_ANY_HELD = "select from eventbus.outbox_deliveries where state = 'held' limit 1";

    private final Database database;
    private final Consumer<Map<String, Optional<Long>>> lanes;

    /** @param lanes gets the subscribers that are not paused, each with the position of its first due delivery */
    public Sweep(Database database, Consumer<Map<String, Optional<Long>>> lanes) {
        this.database = database;
        this.lanes = lanes;
    }

    /** Frees held deliveries whose blockers have settled, in the caller's transaction, and returns how many. */
    public static int releaseUnblocked(Database database) {
        return database.sql(RELEASE_UNBLOCKED).update();
    }

    @Override
    public void run(Loop loop) {
        database.inTransaction(() -> database.sql(UNPARK).update());
        boolean anyHeld = database.inBareTransaction(() -> {
            lanes.accept(database.sql(DUE).list(Sweep::firstDue).stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
            return database.sql(IS_ANY_HELD).exists();
        });
        if (anyHeld && database.withFreshPlans(() -> releaseUnblocked(database)) > 0) {
            loop.wake();
        }
    }

    private static Map.Entry<String, Optional<Long>> firstDue(ResultSet row) throws SQLException {
        return Map.entry(row.getString("name"), Optional.ofNullable(row.getObject("first", Long.class)));
    }
}
