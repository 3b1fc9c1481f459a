package no.hendelse.bus.internal.upkeep;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Sql;

/** Deletes what has been settled for longer than the retention, in steps that each hold few locks for a short time. */
public final class Retention implements Loop.Step {
    private static final int STEP = 1000;

    /** Stripe lets its users resend an event for 30 days. */
    private static final Duration SHORTEST_FOR_KEYS = Duration.ofDays(35);

    /**
     * Settled is final, so an event whose deliveries are all settled cannot be replayed meanwhile. An event also stays for as long as a provider's
     * raw event that it refers to, since only that reference tells an erasure whose the raw event is.
     */
    private static final String DELETE_EVENTS = """
            with cutoff as (
                select statement_timestamp() - :age_ms::bigint * interval '1 millisecond' as time
            ), step as (
                select position, event_seq as seq,
                       (select coalesce(due_at, created_at) from eventbus.outbox_events where seq = event_seq) as since
                from eventbus.event_log where position > :after order by position limit :limit
            ), deleted as (
                delete from eventbus.outbox_events
                where seq in (select seq from step join eventbus.outbox_events e using (seq)
                              where step.since < (select time from cutoff)
                                and not exists (select from eventbus.outbox_deliveries d
                                                where d.event_seq = e.seq
                                                  and coalesce(d.settled_at >= (select time from cutoff), true))
                                and (e.refs is null or eventbus.is_raw(e.topic)
                                     or not exists (select from eventbus.outbox_events w where w.key = any (e.refs) and eventbus.is_raw(w.topic) offset 0))
                                and not exists (select from eventbus.runs r
                                                where r.state = 'running' and r.kind <> 'replay' and e.topic = any (r.topics)
                                                  and step.position > r.cursor_position and step.position <= r.last_position)
                              for update of e skip locked)
                returning seq, topic
            ), trimmed as (
                insert into eventbus.trimmed_topics select distinct topic from deleted order by 1 on conflict do nothing
            ), unlogged as (
                delete from eventbus.event_log
                where position in (select position from step where since is null or seq in (select seq from deleted))
            )
            select max(position) from step having bool_or(coalesce(since < (select time from cutoff), true))""";

    private static final String DELETE_KEYS = """
            delete from eventbus.deduplication_keys
            where (source, key) in (select source, key from eventbus.deduplication_keys
                                    where created_at < statement_timestamp() - :age_ms::bigint * interval '1 millisecond'
                                    limit :limit for update skip locked)""";

    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private final Database database;
    private final Duration age;

    private Instant nextPass = Instant.EPOCH;

    public Retention(Database database, Duration age) {
        this.database = database;
        this.age = age;
    }

    /** Skips most ticks, since each pass has to read all the old events that must stay. */
    @Override
    public void run(Loop loop) {
        if (Instant.now().isAfter(nextPass)) {
            pass(loop::isRunning);
            nextPass = Instant.now().plus(Collections.min(List.of(age, LONGEST_PAUSE)));
        }
    }

    /** Goes through the outbox from its oldest event, until a step holds only events that are too young to delete. */
    public void pass(BooleanSupplier running) {
        Optional<Long> after = Optional.of(Long.MIN_VALUE);
        while (after.isPresent() && running.getAsBoolean()) {
            Sql step = step(DELETE_EVENTS, age).with("after", after.get());
            after = database.withFreshPlans(() -> step.first(row -> row.getLong(1)));
        }
        Sql keys = step(DELETE_KEYS, Collections.max(List.of(age, SHORTEST_FOR_KEYS)));
        int deleted = STEP;
        while (deleted == STEP && running.getAsBoolean()) {
            deleted = database.inTransaction(keys::update);
        }
    }

    private Sql step(String statement, Duration olderThan) {
        return database.sql(statement).with("age_ms", olderThan.toMillis()).with("limit", STEP);
    }
}
