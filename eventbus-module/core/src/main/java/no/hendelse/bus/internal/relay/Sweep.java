package no.hendelse.bus.internal.relay;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;

/**
 * Finds what a crash or the broker has dropped.
 *
 * <p>The tables cannot tell a lost message from one that waits in a backlog, so the sweep asks the queue. It sends one
 * probe, a second message for the subscriber's longest overdue delivery. In a backlog the first message arrives before
 * it, and the probe changes nothing. If the probe arrives first, the worker has everything older sent again.
 */
public final class Sweep {
    private static final int MAX_TICKS_BETWEEN_PROBES = 12;

    private static final String OVERDUE = """
            select e.id as event_id, d.topic, d.position, d.generation, d.ordering_key, r.concurrent,
                   array[r.name] as recipients, 0 as delay_ms, statement_timestamp() as sent_at
            from eventbus.subscribers r
            cross join lateral (
                select * from eventbus.outbox_deliveries
                where subscriber = r.name and not unsent and due_at < statement_timestamp() - interval '3 seconds'
                order by due_at, position
                limit 1 for no key update skip locked
            ) d
            join eventbus.outbox_events e on e.seq = d.event_seq
            where (r.name = any (:subscribers::text[]) or r.name like 'endpoint.%') and not r.paused""";

    private final Database database;
    private final Collection<SubscriberModel> localSubscribers;
    private Map<String, Overdue> overdue = Map.of();

    private record Overdue(long position, int generation, int ticks) {}

    /** The subscribers are a live view, which temporary ones join and leave. */
    public Sweep(Database database, Collection<SubscriberModel> localSubscribers) {
        this.database = database;
        this.localSubscribers = localSubscribers;
    }

    /** Returns the probes to send. */
    List<Message> run() {
        List<Message> probes = new ArrayList<>();
        Map<String, Overdue> now = new HashMap<>();
        database.sql(OVERDUE)
                .with(
                        "subscribers",
                        localSubscribers.stream().map(SubscriberModel::name).toArray(String[]::new))
                .list(row -> MessageRows.read(Message.Kind.PROBE, row).orElseThrow())
                .forEach(probe -> {
                    String subscriber = probe.recipients().get(0);
                    int ticks = ticksOverdue(subscriber, probe);
                    now.put(subscriber, new Overdue(probe.position(), probe.generation(), ticks));
                    // Backs off while a subscriber is stuck on the same delivery.
                    if (ticks < MAX_TICKS_BETWEEN_PROBES
                            ? Integer.bitCount(ticks) == 1
                            : ticks % MAX_TICKS_BETWEEN_PROBES == 0) {
                        probes.add(probe);
                    }
                });
        overdue = now;
        return probes;
    }

    private int ticksOverdue(String subscriber, Message probe) {
        Overdue before = overdue.get(subscriber);
        return before != null && before.position() == probe.position() && before.generation() == probe.generation()
                ? before.ticks() + 1
                : 1;
    }
}
