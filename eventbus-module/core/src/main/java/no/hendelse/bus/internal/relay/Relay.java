package no.hendelse.bus.internal.relay;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import no.hendelse.bus.internal.delivery.Due;
import no.hendelse.bus.internal.delivery.NewDeliveries;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.spi.Wakeup;

/** Gives new events their positions, makes a delivery for each subscription, and hands the deliveries to the lanes. */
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
                select e.*, s.*
                from numbered e left join lateral (
                    -- A job that a subscriber has made for itself is touched, so that its maker finds it in the gate.
                    select s.name, coalesce(s.first_name, s.name) as first_name, %s as ordering_key, (s.name is not distinct from e.came_by)::int as generation,
                           not s.paused and eventbus.is_live(s.seen_at) as listening,
                           -- A stored subscriber's lane always reads, since it may be dropped and made anew between two rounds.
                           s.kind <> 'stored' and s.rebuild_to is null and s.breaker_opened_at is null as unbounded
                    from eventbus.subscriptions heard join eventbus.subscribers s on s.name = heard.subscriber
                    where heard.topic = e.topic and (s.tenant_id is null or s.tenant_id = e.tenant_id)
                      and case when e.is_job then s.name = coalesce(e.came_by, (select subscriber from eventbus.recipients where topic = e.topic and takes_jobs))
                               else s.name is distinct from e.came_by end
                    offset 0) s on true
            ), inserted as (
                %s
            )
            select d.*, e.*
            from (select position, seq as event_seq, since, array_agg(name) as subscribers, array_agg(ordering_key) as ordering_keys,
                         array_agg(first_name) as first_names,
                         array_agg(case when not listening then 'silent'
                                        when unbounded and generation = 0
                                             and (select position from eventbus.outbox_deliveries
                                                  where subscriber = a.name and ordering_key between a.ordering_key and a.ordering_key
                                                    and settled_at is null and generation > 0
                                                  order by ordering_key, position limit 1) is null then 'free'
                                        else 'read' end) as ways
                  from addressed a group by 1, 2, 3) d,
                 lateral %s e
            order by position""".formatted(
                            LOCK,
                            NEXT.formatted("due_at is null"),
                            NEXT.formatted("due_at <= statement_timestamp()"),
                            DeliveryTable.ORDERING_KEY,
                            DeliveryTable.MAKE,
                            Due.EVENT);

    private final Database database;
    private final Tally tally;
    private final BiConsumer<String, NewDeliveries> lanes;
    private final Consumer<Wakeup> otherNodes;
    private final Statistics statistics;

    private long lastPosition = -1;
    private long aloneSince;

    /** An event, and its delivery to each subscriber. */
    private record Relayed(Due event, List<Made> deliveries) {}

    /** @param way {@code free} if a lane may run it unread, {@code silent} if no lane is to be woken, or else {@code read} */
    private record Made(Due due, String way) {
        String subscriber() {
            return due.row().subscriber();
        }
    }

    /** @param lanes gets each subscriber's new deliveries on this node */
    public Relay(Database database, Tally tally, BiConsumer<String, NewDeliveries> lanes, Consumer<Wakeup> otherNodes) {
        this.database = database;
        this.tally = tally;
        this.lanes = lanes;
        this.otherNodes = otherNodes;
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
        List<Relayed> relayed = database.inBareTransaction(
                () -> database.sql(ROUND).with("limit", LIMIT).list(this::read));
        int events = relayed.size();
        if (events > 0) {
            offerToLanes(relayed, began);
            announce(relayed);
        }
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        statistics.grownBy(events);
        if (events >= LIMIT) {
            loop.wake();
        } else if (events > 1) {
            loop.pause(pauseAfter(events, took));
        }
    }

    /**
     * When events come faster than rounds, the next round lets them gather, since a round costs little more for many. The larger
     * the round, the busier the producers are, and the more they gain from the CPU that fewer rounds leave them.
     */
    static Duration pauseAfter(int events, Duration took) {
        return Collections.min(List.of(took.multipliedBy(3 + events / 16), LONGEST_PAUSE));
    }

    private Relayed read(ResultSet row) throws SQLException {
        Due event = Due.ofEvent(row, database.environment());
        String[] keys = (String[]) row.getArray("ordering_keys").getArray();
        List<String> subscribers = Sql.texts(row, "subscribers");
        List<String> firstNames = Sql.texts(row, "first_names");
        List<String> ways = Sql.texts(row, "ways");
        return new Relayed(
                event,
                IntStream.range(0, subscribers.size())
                        .mapToObj(i -> new Made(event.to(subscribers.get(i), firstNames.get(i), keys[i]), ways.get(i)))
                        .toList());
    }

    private void offerToLanes(List<Relayed> relayed, long began) {
        if (relayed.get(0).event().position() != lastPosition + 1) {
            // Another node's relay or a backfill has drawn positions, which this node's lanes may not know of.
            aloneSince = System.nanoTime();
        }
        lastPosition = relayed.get(relayed.size() - 1).event().position();
        relayed.stream()
                .flatMap(one -> one.deliveries().stream())
                .collect(Collectors.groupingBy(Made::subscriber))
                .forEach((subscriber, made) -> lanes.accept(
                        subscriber,
                        new NewDeliveries(
                                made.stream().map(Made::due).toList(),
                                made.stream().allMatch(one -> one.way().equals("free")),
                                !made.get(0).way().equals("silent"),
                                began,
                                aloneSince)));
    }

    private void announce(List<Relayed> relayed) {
        relayed.stream()
                .collect(Collectors.groupingBy(one -> one.event().envelope().topic()))
                .forEach((topic, events) -> {
                    List<String> listening = events.stream()
                            .flatMap(one -> one.deliveries().stream())
                            .filter(made -> !made.way().equals("silent"))
                            .map(Made::subscriber)
                            .distinct()
                            .toList();
                    otherNodes.accept(Wakeup.now(topic, events.get(0).event().position(), listening));
                    tally.relayed(topic, events.size());
                });
    }
}
