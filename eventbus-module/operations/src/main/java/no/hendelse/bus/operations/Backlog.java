package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.internal.store.Databases;
import org.jspecify.annotations.Nullable;

/** The work that the bus has not done yet. */
@ApplicationScoped
public class Backlog {
    private static final long LONGEST_POLL_MILLIS = 200;

    /** One statement, so that an event counts even while the relay moves it. */
    private static final String EARLIER = """
            select tenant_id, bool_or(state <> 'pending') or (select paused from eventbus.subscribers where name = :subscriber) as stuck
            from (select e.tenant_id, d.state
                  from eventbus.outbox_deliveries d join eventbus.outbox_events e on e.seq = d.event_seq
                  where d.subscriber = :subscriber and d.settled_at is null and e.created_at <= :until
                  union all
                  select tenant_id, 'pending' from eventbus.unrelayed
                  where due_at is null and since <= :until
                    and topic in (select topic from eventbus.subscriptions where subscriber = :subscriber)) work
            group by 1""";

    private static final String PENDING = """
            select from eventbus.subscribers
            where name = :subscriber and not paused
              and (exists (select from eventbus.outbox_deliveries where subscriber = name and settled_at is null and state = 'pending')
                   or exists (select from eventbus.unrelayed u join eventbus.subscriptions s using (topic) where s.subscriber = name and u.due_at is null))""";

    private static final String PLANNED =
            "select id from eventbus.outbox_events e join eventbus.unrelayed u using (seq) where e.key = :key and u.due_at is not null";

    @Inject
    Databases databases;

    private record Waiting(@Nullable String tenantId, boolean stuck) {}

    /**
     * Waits until the subscriber has handled the events that have been fired so far. It does not wait for a tenant that
     * has a failing, held or dead one, or for a subscriber that is paused. Call it outside a transaction.
     *
     * @return the tenants that still have such an event unsettled
     */
    public Set<String> awaitEarlier(String subscriber, Duration patience) throws InterruptedException {
        Instant deadline = Instant.now().plus(patience);
        Instant until = databases.now();
        for (long millis = 10; ; millis = Math.min(2 * millis, LONGEST_POLL_MILLIS)) {
            List<Waiting> waiting = databases.call(database -> database.sql(EARLIER)
                    .with("subscriber", subscriber)
                    .with("until", until)
                    .list(row -> new Waiting(row.getString("tenant_id"), row.getBoolean("stuck"))));
            if (waiting.stream().allMatch(Waiting::stuck) || Instant.now().isAfter(deadline)) {
                return waiting.stream()
                        .flatMap(one -> Stream.ofNullable(one.tenantId()))
                        .collect(Collectors.toSet());
            }
            Thread.sleep(millis);
        }
    }

    /**
     * Waits until the subscriber has nothing pending, not even what its handlers fire meanwhile. It does not wait for retries,
     * or for a subscriber that is paused. Call it outside a transaction.
     */
    public void awaitIdle(String subscriber, Duration patience) throws InterruptedException {
        Instant deadline = Instant.now().plus(patience);
        for (long millis = 10;
                databases.call(database -> database.sql(PENDING)
                                .with("subscriber", subscriber)
                                .exists())
                        && Instant.now().isBefore(deadline);
                millis = Math.min(2 * millis, LONGEST_POLL_MILLIS)) {
            Thread.sleep(millis);
        }
    }

    /** The ids of the jobs with this key that wait for their time. */
    public List<String> plannedJobs(String key) {
        return databases.call(database -> database.sql(PLANNED).with("key", key).list(row -> row.getString("id")));
    }
}
