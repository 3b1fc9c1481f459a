package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import org.jspecify.annotations.Nullable;

/** The work that the bus has not done yet. */
@ApplicationScoped
public class Backlog {
    private static final long LONGEST_POLL_MILLIS = 200;

    /** One statement, so that an event counts even while the relay moves it. */
    private static final String EARLIER = """
            select tenant_id, bool_or(state in ('failing', 'dead')) or (select paused from eventbus.subscribers where name = :subscriber) as stuck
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
     * has a failing or dead delivery, or for a subscriber that is paused. Call it outside a transaction.
     *
     * @return the tenants that still have such an event unsettled
     */
    public Set<String> awaitEarlier(String subscriber, Duration patience) throws InterruptedException {
        Instant until = databases.now();
        Function<Database, List<Waiting>> read = database -> database.sql(EARLIER)
                .with("subscriber", subscriber)
                .with("until", until)
                .list(row -> new Waiting(row.getString("tenant_id"), row.getBoolean("stuck")));
        return poll(read, waiting -> waiting.stream().allMatch(Waiting::stuck), patience).stream()
                .flatMap(waiting -> Stream.ofNullable(waiting.tenantId()))
                .collect(Collectors.toSet());
    }

    /**
     * Waits until the subscriber has nothing pending, not even what its handlers fire meanwhile. It does not wait for retries,
     * or for a subscriber that is paused. Call it outside a transaction.
     */
    public void awaitIdle(String subscriber, Duration patience) throws InterruptedException {
        poll(database -> database.sql(PENDING).with("subscriber", subscriber).exists(), pending -> !pending, patience);
    }

    /** Reads at growing intervals until the result is done or the patience has run out, and returns the last result. */
    private <T> T poll(Function<Database, T> read, Predicate<T> isDone, Duration patience) throws InterruptedException {
        Instant deadline = Instant.now().plus(patience);
        for (long millis = 10; ; millis = Math.min(2 * millis, LONGEST_POLL_MILLIS)) {
            T result = databases.call(read);
            if (isDone.test(result) || Instant.now().isAfter(deadline)) {
                return result;
            }
            Thread.sleep(millis);
        }
    }

    /** The ids of the jobs with this key that wait for their time. */
    public List<String> plannedJobs(String key) {
        return databases.call(database -> database.sql(PLANNED).with("key", key).list(row -> row.getString("id")));
    }
}
