package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.telemetry.Latencies;
import no.hendelse.bus.spi.Sql;

/** How long each subscriber's deliveries took from the fire to the handler's commit, on all nodes. A day is kept. */
@ApplicationScoped
public class SubscriberLatencies {
    private static final String LAST_HOUR = """
            select subscriber, up_to_ms, max(slowest_ms) as slowest, sum(deliveries) as n from eventbus.latencies
            where minute > statement_timestamp() - interval '1 hour' group by 1, 2""";

    private static final String SLICES = """
            with slices as (
                select date_bin(step, statement_timestamp(), timestamptz 'epoch') - n * step as start, step
                from (select :minutes * interval '1 minute' as step) s, generate_series(0, :count - 1) n
            ), counted as (
                select date_bin(:minutes * interval '1 minute', minute, timestamptz 'epoch') as start, up_to_ms,
                       max(slowest_ms) as slowest, sum(deliveries) as n
                from eventbus.latencies where subscriber = :subscriber and minute >= (select min(start) from slices) group by 1, 2
            )
            select start, coalesce(slowest, 0) as slowest, coalesce(n, 0) as n from slices left join counted using (start)""";

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    /** In milliseconds, or 0 where there was no delivery. */
    public record Percentiles(long p50, long p99) {
        static Percentiles of(Latencies latencies) {
            return new Percentiles(latencies.quantile(0.5), latencies.quantile(0.99));
        }
    }

    /** A time as a whole, and in slices by their starts, oldest first. */
    public record OverTime(Percentiles whole, List<Map.Entry<Instant, Percentiles>> slices) {}

    /** By subscriber, for those that have had deliveries. */
    public Map<String, Percentiles> lastHour() {
        Map<String, Latencies> all = new HashMap<>();
        databases.call(database -> database.sql(LAST_HOUR).list(row -> add(all, row.getString("subscriber"), row)));
        return all.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, one -> Percentiles.of(one.getValue())));
    }

    public OverTime overTime(String subscriber, int slices, int minutesEach) {
        Map<Instant, Latencies> all = new TreeMap<>();
        databases.call(database -> database.sql(SLICES)
                .with("subscriber", names.subscriber(subscriber))
                .with("count", slices)
                .with("minutes", minutesEach)
                .list(row -> add(all, Sql.instant(row, "start"), row)));
        Latencies whole = new Latencies();
        all.values()
                .forEach(slice -> slice.steps().forEach(step -> whole.add(step.slowestMillis(), step.deliveries())));
        return new OverTime(
                Percentiles.of(whole),
                all.entrySet().stream()
                        .map(slice -> Map.entry(slice.getKey(), Percentiles.of(slice.getValue())))
                        .toList());
    }

    private static <K> Latencies add(Map<K, Latencies> all, K key, ResultSet row) throws SQLException {
        Latencies latencies = all.computeIfAbsent(key, first -> new Latencies());
        latencies.add(row.getLong("slowest"), row.getLong("n"));
        return latencies;
    }
}
