package no.hendelse.bus.internal.relay;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tally;

/** The relay's statements: which messages are to be sent next. A paused subscriber gets none, and the sweep finds its work afterwards. */
final class Outgoing {
    private static final int LIMIT = 500;

    /** Whoever marks a delivery as unsent wakes the relay afterwards, so it does not matter that this looks before it has the lock. */
    private static final String LOCK =
            "select exists (select from eventbus.outbox_deliveries where unsent) from " + Relay.LOCK;

    private static final String RELAY_EVENTS = """
            with fresh as (
                -- A row that is locked is a job that is being cancelled.
                select seq from eventbus.outbox_events where position is null and due_at is null
                order by seq limit :limit for no key update skip locked
            ), waited as (
                select seq, due_at from eventbus.outbox_events where position is null and due_at <= statement_timestamp()
                order by due_at, seq limit :limit for no key update skip locked
            ), numbered as (
                select seq, nextval('eventbus.positions') as position
                from (select seq, due_at from waited union all select seq, null from fresh order by 2, 1) due
            ), placed as (
                update eventbus.outbox_events e set position = n.position
                from numbered n
                where e.seq = n.seq
                returning e.seq, e.id, e.topic, e.key, e.tenant_id, e.job, e.position, coalesce(e.due_at, e.created_at) as since
            ), addressed as (
                select p.*, r.name as subscriber, r.concurrent, r.paused,
                       case when r.order_per_topic then p.topic else p.key end as ordering_key
                from placed p
                left join eventbus.subscriptions s on s.topic = p.topic
                     and (not p.job or s.subscriber = (select subscriber from eventbus.recipients where topic = p.topic and takes_jobs))
                left join eventbus.subscribers r on r.name = s.subscriber and (r.tenant_id is null or r.tenant_id = p.tenant_id)
            ), inserted as (
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, due_at, since)
                select position, subscriber, seq, topic, ordering_key, statement_timestamp(), since
                from addressed
                where subscriber is not null
            )
            select id as event_id, topic, position, 0 as generation, key as ordering_key, concurrent,
                   array_agg(case when not paused then subscriber end order by subscriber) as recipients,
                   row_number() over (partition by position) = 1 as once, 0 as delay_ms, statement_timestamp() as sent_at
            from addressed
            group by id, topic, position, key, concurrent
            order by position, concurrent""";

    private static final String TAKE_UNSENT = """
            with taken as (
                update eventbus.outbox_deliveries d
                set unsent = false,
                    due_at = case when d.due_at < statement_timestamp() then statement_timestamp() else d.due_at end
                from eventbus.subscribers s,
                     lateral (select position, subscriber from eventbus.outbox_deliveries
                              where subscriber = s.name and unsent order by position limit :limit for update skip locked) next
                where (d.position, d.subscriber) = (next.position, next.subscriber)
                returning d.*
            )
            select e.id as event_id, t.topic, t.position, t.generation, t.ordering_key, t.state, r.concurrent,
                   array[case when t.state = 'dead' or r.paused is not true then t.subscriber end] as recipients, statement_timestamp() as sent_at,
                   coalesce(ceil(extract(epoch from t.due_at - statement_timestamp()) * 1000), 0) as delay_ms
            from taken t
            join eventbus.outbox_events e on e.seq = t.event_seq
            left join eventbus.subscribers r on r.name = t.subscriber
            order by t.position""";

    private final Database database;
    private final Tally tally;

    /** It has numbered that many new events. If there is {@code more}, a limit was reached and another round is due. */
    record Round(List<Message> messages, int events, boolean more) {}

    Outgoing(Database database, Tally tally) {
        this.database = database;
        this.tally = tally;
    }

    /** Takes some retries and replays and some new events, so that neither starves the other. */
    Round take() {
        List<Optional<Message>> again =
                !database.sql(LOCK).first(row -> row.getBoolean(1)).orElseThrow()
                        ? List.of()
                        : database.sql(TAKE_UNSENT).with("limit", LIMIT).list(row -> switch (row.getString("state")) {
                            case "pending", "failing" -> MessageRows.read(Message.Kind.DELIVERY, row);
                            case "dead" -> MessageRows.read(Message.Kind.DEAD, row);
                            default -> Optional.empty();
                        });
        List<String> topics = new ArrayList<>();
        List<Optional<Message>> fresh = database.sql(RELAY_EVENTS)
                .with("limit", LIMIT)
                .list(row -> {
                    if (row.getBoolean("once")) {
                        topics.add(row.getString("topic"));
                    }
                    return MessageRows.read(Message.Kind.DELIVERY, row);
                });
        database.afterCommit(() -> topics.forEach(tally::relayed));
        return new Round(
                Stream.concat(again.stream(), fresh.stream())
                        .flatMap(Optional::stream)
                        .toList(),
                topics.size(),
                again.size() >= LIMIT || fresh.size() >= LIMIT);
    }
}
