package no.hendelse.bus.internal.telemetry;

import java.time.Duration;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Counts latencies in the buckets that the metrics publish. It is not safe for several threads.
 *
 * <p>{@link Latencies} has wider steps, since it knows each step's slowest delivery. Prometheus knows only the bounds, so
 * here no bound is more than three times the bound before it.
 */
final class Histogram {
    private static final long[] BOUNDS_NANOS = Stream.of(
                    Stream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500).map(Duration::ofMillis),
                    Stream.of(5, 10, 30).map(Duration::ofSeconds),
                    Stream.of(1, 2, 5, 10, 30).map(Duration::ofMinutes),
                    Stream.of(1, 2, 6, 12, 24).map(Duration::ofHours))
            .flatMap(bounds -> bounds)
            .mapToLong(Duration::toNanos)
            .toArray();

    /** The extra count is for latencies above the last bound. */
    private final long[] counts = new long[BOUNDS_NANOS.length + 1];

    void add(Duration latency) {
        int found = Arrays.binarySearch(BOUNDS_NANOS, latency.toNanos());
        counts[found < 0 ? -found - 1 : found]++;
    }

    /** For each bound, how many latencies were at most that long. */
    SortedMap<Duration, Long> buckets() {
        SortedMap<Duration, Long> buckets = new TreeMap<>();
        long within = 0;
        for (int i = 0; i < BOUNDS_NANOS.length; i++) {
            within += counts[i];
            buckets.put(Duration.ofNanos(BOUNDS_NANOS[i]), within);
        }
        return buckets;
    }
}
