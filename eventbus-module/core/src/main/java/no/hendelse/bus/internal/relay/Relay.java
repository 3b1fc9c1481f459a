package no.hendelse.bus.internal.relay;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.spi.Wakeup;

/** Gives new events their positions, makes a delivery for each subscription, and wakes the subscribers. */
public final class Relay implements Loop.Step {
    private static final int LIMIT = 500;
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);

    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('hendelse.relay'))";

    /** A row that is locked is a job that is being cancelled. A job that no subscriber takes yet stays until one does. */
    private static final String NEXT = """
            array(select seq from eventbus.unrelayed u
                  where %s and (not is_job or (select true from eventbus.subscriptions where topic = u.topic limit 1))
                  order by due_at, seq limit :limit for update skip locked)""";

    /**
     * Positions are drawn and committed under the lock, so no lane sees a later one before an earlier one. The commit
     * does not wait for the disk: a handler's own commit flushes it, and a round that a crash loses is done again.
     */
    private static final String ROUND = Database.HOT
            + """
            %s, set_config('synchronous_commit', 'off', true);
            with taken as (
                delete from eventbus.unrelayed where seq = any (%s || %s) returning *
            ), numbered as materialized (
                select *, nextval('eventbus.positions') as position from (select * from taken order by due_at, seq) ordered
            ), logged as (
                insert into eventbus.event_log select position, seq from numbered
            ), addressed as materialized (
                select n.*, r.*
                from numbered n
                left join lateral (
                    select r.name, r.order_per_topic, not r.paused and eventbus.is_live(r.seen_at) as listening
                    from eventbus.subscriptions s join eventbus.subscribers r on r.name = s.subscriber
                    where s.topic = n.topic and (r.tenant_id is null or r.tenant_id = n.tenant_id)
                      and case when n.is_job then r.name = coalesce(n.came_by, (select subscriber from eventbus.recipients where topic = n.topic and takes_jobs))
                               else r.name is distinct from n.came_by end
                    offset 0) r on true
            ), inserted as (
                -- Due at once, whatever the clock does. A message that a bridge keeps holds none of its exports, and
                -- is touched, so that the import finds it in the gate.
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, generation, due_at, since)
                select position, name, seq, topic, case when name = came_by then 'import ' || key when order_per_topic then topic else key end,
                       (name is not distinct from came_by)::int, '-infinity', since
                from addressed where name is not null
            )
            select topic, count(distinct position) as events, min(position) as first,
                   array_agg(distinct case when listening then name end) as subscribers
            from addressed group by topic""".formatted(LOCK, NEXT.formatted("due_at is null"), NEXT.formatted("due_at <= statement_timestamp()"));

    private final Database database;
    private final Tally tally;
    private final Consumer<Wakeup> subscribers;
    private final Statistics statistics;

    private record Relayed(long events, Wakeup wakeup) {}

    public Relay(Database database, Tally tally, Consumer<Wakeup> subscribers) {
        this.database = database;
        this.tally = tally;
        this.subscribers = subscribers;
        this.statistics = new Statistics(database);
    }

    /**
     * Keeps every node's relay waiting until the caller's transaction ends. It is a statement of its own, so that the
     * next one's snapshot sees what the lock's last holder committed.
     */
    public static void lock(Database database) {
        database.sql(LOCK).run();
    }

    @Override
    public void run(Loop loop) {
        long began = System.nanoTime();
        long events = 0;
        for (Relayed topic : database.inBareTransaction(this::round)) {
            subscribers.accept(topic.wakeup());
            tally.relayed(topic.wakeup().topic(), topic.events());
            events += topic.events();
        }
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        statistics.grownBy(events);
        if (events >= LIMIT) {
            loop.wake();
        } else if (events > 1) {
            // Events come faster than rounds. A round costs little more for many, so the next one lets them gather.
            loop.pause(Collections.min(List.of(took.multipliedBy(3), LONGEST_PAUSE)));
        }
    }

    private List<Relayed> round() {
        return database.sql(ROUND).with("limit", LIMIT).list(row -> {
            Wakeup wakeup = Wakeup.now(row.getString("topic"), row.getLong("first"), Sql.texts(row, "subscribers"));
            return new Relayed(row.getLong("events"), wakeup);
        });
    }
}
