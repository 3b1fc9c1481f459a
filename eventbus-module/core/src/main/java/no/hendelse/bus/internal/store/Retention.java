package no.hendelse.bus.internal.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.internal.threads.Outage;
import no.hendelse.bus.internal.threads.TickLoop;

/** Deletes what has been settled for longer than the retention, in steps that each hold few locks for a short time. */
public final class Retention extends TickLoop {
    private static final int STEP = 1000;

    /** Stripe lets its users resend an event for 30 days. */
    private static final Duration SHORTEST_FOR_KEYS = Duration.ofDays(35);

    /** Settled is final, so an event that qualifies here cannot be replayed meanwhile. */
    private static final String DELETE_EVENTS = """
            with cutoff as (
                select statement_timestamp() - :age_ms::bigint * interval '1 millisecond' as time
            ), step as (
                select seq, created_at from eventbus.outbox_events where seq > :after order by seq limit :limit
            ), deleted as (
                delete from eventbus.outbox_events
                where seq in (select seq from eventbus.outbox_events e
                              where seq in (select seq from step) and position is not null
                                and coalesce(due_at, created_at) < (select time from cutoff)
                                and not exists (select from eventbus.outbox_deliveries d
                                                where d.event_seq = e.seq
                                                  and coalesce(d.settled_at >= (select time from cutoff), true))
                                and not exists (select from eventbus.runs r
                                                where r.state = 'running' and r.kind = 'backfill' and e.topic = any (r.topics)
                                                  and e.position > r.cursor_position and e.position <= r.last_position)
                              for update skip locked)
            )
            select max(seq) from step having min(created_at) < (select time from cutoff)""";

    private static final String DELETE_KEYS = """
            delete from eventbus.deduplication_keys
            where (source, key) in (select source, key from eventbus.deduplication_keys
                                    where created_at < statement_timestamp() - :age_ms::bigint * interval '1 millisecond'
                                    limit :limit for update skip locked)""";

    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private final Database database;
    private final Duration age;
    private final Outage outage;
    private Instant nextPass = Instant.EPOCH;

    public Retention(Database database, Duration age) {
        this.database = database;
        this.age = age;
        this.outage = new Outage("Retention in " + database.environment().id());
    }

    /** Not on every tick, since each pass reads past the old events that must stay. */
    @Override
    protected void work() throws InterruptedException {
        if (Instant.now().isAfter(nextPass)) {
            persist(outage, this::pass);
            nextPass = Instant.now().plus(Collections.min(List.of(age, LONGEST_PAUSE)));
        }
    }

    /** Goes through the outbox from its oldest event, until a step holds only young ones. */
    public void pass() {
        Optional<Long> after = Optional.of(0L);
        while (after.isPresent() && isRunning()) {
            Sql step = step(DELETE_EVENTS, age).with("after", after.get());
            after = database.inTransaction(() -> step.first(row -> row.getLong(1)));
        }
        Sql keys = step(DELETE_KEYS, Collections.max(List.of(age, SHORTEST_FOR_KEYS)));
        int deleted = STEP;
        while (deleted == STEP && isRunning()) {
            deleted = database.inTransaction(keys::update);
        }
    }

    private Sql step(String statement, Duration olderThan) {
        return database.sql(statement).with("age_ms", olderThan.toMillis()).with("limit", STEP);
    }
}
