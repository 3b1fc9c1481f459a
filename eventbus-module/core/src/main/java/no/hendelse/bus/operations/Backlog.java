package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Lets work that reads a subscriber's tables wait until those have caught up. */
@ApplicationScoped
public class Backlog {
    private static final Duration POLL = Duration.ofMillis(200);

    /** One statement, so that an event counts even while the relay moves it. */
    private static final String EARLIER = """
            select tenant_id, bool_or(state <> 'pending') or (select paused from eventbus.subscribers where name = :subscriber) as stuck
            from (select e.tenant_id, d.state
                  from eventbus.outbox_deliveries d join eventbus.outbox_events e on e.seq = d.event_seq
                  where d.subscriber = :subscriber and d.settled_at is null and e.created_at <= :until
                  union all
                  select tenant_id, 'pending' from eventbus.outbox_events
                  where position is null and due_at is null and created_at <= :until
                    and topic in (select topic from eventbus.subscriptions where subscriber = :subscriber)) work
            where tenant_id is not null
            group by 1""";

    @Inject
    Transactions transactions;

    private record Waiting(String tenantId, boolean stuck) {}

    /**
     * Waits until the subscriber has handled the events that have been fired so far. It does not wait for a tenant that
     * has a failing, held or dead one, or for a subscriber that is paused. Call it outside a transaction.
     *
     * @return the tenants that still have such an event unsettled
     */
    public Set<String> awaitEarlier(String subscriber, Duration patience) throws InterruptedException {
        Instant deadline = Instant.now().plus(patience);
        Instant until = transactions.now();
        while (true) {
            List<Waiting> waiting = transactions.call(database -> database.sql(EARLIER)
                    .with("subscriber", subscriber)
                    .with("until", until)
                    .list(row -> new Waiting(row.getString("tenant_id"), row.getBoolean("stuck"))));
            if (waiting.stream().allMatch(Waiting::stuck) || Instant.now().isAfter(deadline)) {
                return waiting.stream().map(Waiting::tenantId).collect(Collectors.toSet());
            }
            Thread.sleep(POLL.toMillis());
        }
    }
}
