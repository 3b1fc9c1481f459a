package no.hendelse.bus.internal.runtime;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.support.Durations;

/** The work that all nodes will do with no operator, and with no wait but that for a retry. */
record UnderWay(Database database) {
    /** One statement, and so one snapshot, since a handler's commit turns a delivery into a new event. A run whose window is full of held deliveries waits for an operator. */
    private static final String SOME = """
            with running as (select name, rebuild_to from eventbus.subscribers where not paused and eventbus.is_live(seen_at))
            (select topic || ' is not relayed' from eventbus.unrelayed where due_at is null limit 3)
            union all
            (select topic || ' is not relayed' from eventbus.unrelayed where due_at <= statement_timestamp() limit 3)
            union all
            (select topic || ' is ' || state || ' for ' || name || coalesce(': ' || last_error, '')
             from running, lateral (select * from eventbus.outbox_deliveries d
                                    where subscriber = name and settled_at is null and position <= coalesce(rebuild_to, position)
                                      and (due_at is not null or state = 'held' and not exists (
                                          select from eventbus.outbox_deliveries b
                                          where b.subscriber = name and b.ordering_key = d.ordering_key and b.position < d.position
                                            and b.settled_at is null and b.generation > 0))
                                    limit 1) first)
            union all
            (select topic || ' is dead for ' || subscriber || ', and its observers have not been told' from eventbus.outbox_deliveries
             where died_at is not null and not alarmed and settled_at is null limit 3)
            union all
            select description || ' is running' from eventbus.runs r
            where state = 'running' and subscriber in (select name from running)
              and (kind = 'replay' or (select count(*) from eventbus.outbox_deliveries where run = r.id and settled_at is null and state = 'held') <= %d)""".formatted(RunTable.WINDOW);

    /** @param hurry makes this node look for work now, and not at its next tick */
    void awaitNone(Duration patience, Runnable hurry) {
        Instant deadline = Instant.now().plus(patience);
        for (List<String> some = some(); !some.isEmpty(); some = some()) {
            if (Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("The bus is not idle after " + Durations.format(patience) + ":\n - "
                        + String.join("\n - ", some));
            }
            hurry.run();
            database.inTransaction(database::pause);
        }
    }

    private List<String> some() {
        return database.withFreshPlans(() -> database.sql(SOME).list(row -> row.getString(1)));
    }
}
