package no.hendelse.bus.internal.telemetry;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How many deliveries took how long, in steps. It is not safe for several threads. */
public final class Latencies {
    /** The upper end of each step, in milliseconds. The last step has all that took longer, too. */
    public static final List<Long> STEPS = List.of(
            1L,
            2L,
            5L,
            10L,
            25L,
            50L,
            100L,
            250L,
            500L,
            1000L,
            2500L,
            5000L,
            10_000L,
            30_000L,
            60_000L,
            300_000L,
            1_800_000L,
            7_200_000L,
            86_400_000L);

    private final long[] counts = new long[STEPS.size()];

    private final long[] slowest = new long[STEPS.size()];

    /** One step's deliveries. */
    public record Step(long upToMillis, long slowestMillis, long deliveries) {}

    /** Adds deliveries of one step, of which the slowest took this long. */
    public void add(long millis, long deliveries) {
        int found = Collections.binarySearch(STEPS, millis);
        int step = Math.min(found < 0 ? -found - 1 : found, counts.length - 1);
        counts[step] += deliveries;
        slowest[step] = Math.max(slowest[step], millis);
    }

    /** The steps that have any. */
    public List<Step> steps() {
        return IntStream.range(0, counts.length)
                .filter(step -> counts[step] > 0)
                .mapToObj(step -> new Step(STEPS.get(step), slowest[step], counts[step]))
                .toList();
    }

    /** The milliseconds within which this share was delivered, as if the deliveries were spread evenly from their step's start to its slowest. 0 if there are none. */
    public long quantile(double share) {
        double left = share * LongStream.of(counts).sum();
        for (int step = 0; step < counts.length; step++) {
            if (counts[step] > 0 && left <= counts[step]) {
                long from = step == 0 ? 0 : STEPS.get(step - 1);
                return Math.max(1, from + (long) Math.ceil((slowest[step] - from) * left / counts[step]));
            }
            left -= counts[step];
        }
        return 0;
    }
}
