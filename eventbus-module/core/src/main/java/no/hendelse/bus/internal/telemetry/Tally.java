package no.hendelse.bus.internal.telemetry;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import no.hendelse.bus.internal.store.Database;

/**
 * Counts what this node does in one environment. The counts are kept in memory and stored with the heartbeat, so
 * the charts cost a delivery no write, and a crash loses a few seconds of counts.
 */
public final class Tally {
    /** Writes the rows in a fixed order, or two nodes could deadlock. */
    private static final String STORE = """
            insert into eventbus.activity as a
            select date_trunc('minute', statement_timestamp()), *
            from unnest(:topics::text[], :subscribers::text[], :done::bigint[], :failed::bigint[], :timed::bigint[],
                        :latency::bigint[], :max_latency::bigint[])
            order by 2, 3
            on conflict (minute, topic, subscriber) do update
            set done = a.done + excluded.done, failed = a.failed + excluded.failed, timed = a.timed + excluded.timed,
                latency_ms = a.latency_ms + excluded.latency_ms,
                max_latency_ms = greatest(a.max_latency_ms, excluded.max_latency_ms)""";

    private static final String STORE_LATENCIES = """
            insert into eventbus.latencies as l
            select date_trunc('minute', statement_timestamp()), * from unnest(:subscribers::text[], :steps::bigint[], :slowest::bigint[], :counts::bigint[])
            order by 2, 3
            on conflict (minute, subscriber, up_to_ms) do update
            set deliveries = l.deliveries + excluded.deliveries, slowest_ms = greatest(l.slowest_ms, excluded.slowest_ms)""";

    private static final String FORGET = """
            with old as (delete from eventbus.latencies where minute < statement_timestamp() - interval '25 hours')
            delete from eventbus.activity where minute < statement_timestamp() - interval '25 hours'""";

    /** The subscriber is empty for the relay, whose {@code done} counts events. */
    public record Line(String topic, String subscriber) {}

    /** {@code timed} is how many of the {@code done} had their latency measured, and {@code latencyMillis} is the sum of those latencies. */
    public record Figures(long done, long failed, long timed, long latencyMillis, long maxLatencyMillis) {
        static final Figures DONE = new Figures(1, 0, 0, 0, 0);
        static final Figures FAILED = new Figures(0, 1, 0, 0, 0);

        static Figures timed(Duration latency) {
            return new Figures(1, 0, 1, latency.toMillis(), latency.toMillis());
        }

        Figures plus(Figures other) {
            return new Figures(
                    done + other.done,
                    failed + other.failed,
                    timed + other.timed,
                    latencyMillis + other.latencyMillis,
                    Math.max(maxLatencyMillis, other.maxLatencyMillis));
        }
    }

    /**
     * The totals and the buckets at one moment.
     *
     * @param buckets by the subscriber of a line: for each bound, how many timed deliveries took at most that long
     */
    public record Snapshot(Map<Line, Figures> totals, Map<String, SortedMap<Duration, Long>> buckets) {}

    private final Map<Line, Figures> totals = new HashMap<>();
    private final Map<String, Histogram> histograms = new HashMap<>();
    private final Map<String, Long> failedBatches = new HashMap<>();
    private Map<Line, Figures> unstored = new HashMap<>();
    private final Map<String, Latencies> unstoredLatencies = new HashMap<>();

    private record Step(String subscriber, Latencies.Step counted) {}

    /** The subscriber is the delivery's own, also where several share a line. */
    synchronized void timed(Line line, String subscriber, Duration latency) {
        add(line, Figures.timed(latency));
        histogram(line.subscriber()).add(latency);
        unstoredLatencies.computeIfAbsent(subscriber, first -> new Latencies()).add(latency.toMillis(), 1);
    }

    private Histogram histogram(String subscriber) {
        return histograms.computeIfAbsent(subscriber, first -> new Histogram());
    }

    private synchronized List<Step> takeLatencies() {
        List<Step> steps = new ArrayList<>();
        unstoredLatencies.forEach(
                (subscriber, latencies) -> latencies.steps().forEach(step -> steps.add(new Step(subscriber, step))));
        unstoredLatencies.clear();
        return steps;
    }

    synchronized void add(Line line, Figures figures) {
        totals.merge(line, figures, Figures::plus);
        unstored.merge(line, figures, Figures::plus);
    }

    public void relayed(String topic, long events) {
        add(new Line(topic, ""), new Figures(events, 0, 0, 0, 0));
    }

    public synchronized void batchFailed(String subscriber) {
        failedBatches.merge(subscriber, 1L, Long::sum);
    }

    /** By subscriber, since this node started. */
    public synchronized Map<String, Long> failedBatches() {
        return Map.copyOf(failedBatches);
    }

    /** Since this node started. */
    public synchronized Map<Line, Figures> totals() {
        return Map.copyOf(totals);
    }

    /** Since this node started. Each subscriber that has made an attempt has buckets, even if they are empty. */
    public synchronized Snapshot snapshot() {
        Map<String, SortedMap<Duration, Long>> buckets = new HashMap<>();
        for (Line line : totals.keySet()) {
            if (!line.subscriber().isEmpty()) {
                buckets.computeIfAbsent(
                        line.subscriber(), name -> histogram(name).buckets());
            }
        }
        return new Snapshot(totals(), buckets);
    }

    private synchronized Map<Line, Figures> takeUnstored() {
        Map<Line, Figures> taken = unstored;
        unstored = new HashMap<>();
        return taken;
    }

    public void store(Database database) {
        Map<Line, Figures> taken = takeUnstored();
        if (taken.isEmpty()) {
            return;
        }
        List<Step> steps = takeLatencies();
        database.inTransaction(() -> {
            database.sql(STORE)
                    .with("topics", taken.keySet().stream().map(Line::topic).toList())
                    .with(
                            "subscribers",
                            taken.keySet().stream().map(Line::subscriber).toList())
                    .withEach("done", taken.values(), Figures::done)
                    .withEach("failed", taken.values(), Figures::failed)
                    .withEach("timed", taken.values(), Figures::timed)
                    .withEach("latency", taken.values(), Figures::latencyMillis)
                    .withEach("max_latency", taken.values(), Figures::maxLatencyMillis)
                    .update();
            database.sql(STORE_LATENCIES)
                    .with("subscribers", steps.stream().map(Step::subscriber).toList())
                    .withEach("steps", steps, step -> step.counted().upToMillis())
                    .withEach("slowest", steps, step -> step.counted().slowestMillis())
                    .withEach("counts", steps, step -> step.counted().deliveries())
                    .update();
            database.sql(FORGET).update();
        });
    }
}
