package no.hendelse.monitoring;

import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.UnknownSnapshot;
import io.prometheus.metrics.model.snapshots.UnknownSnapshot.UnknownDataPointSnapshot;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.NodeLatencies;

/**
 * The latency's buckets in one scrape. They have no topic, since 120 topics and 30 subscribers would then make 90,000 series.
 *
 * <p>The sum and the count do have a topic, and a Micrometer histogram gives all its series the same tags. Micrometer also
 * strips {@code _bucket} from a gauge's name. So the buckets go, untyped, straight to the Prometheus client that Micrometer wraps.
 */
final class LatencyBuckets implements Collector {
    private final UnknownSnapshot.Builder series = UnknownSnapshot.builder()
            .name("hendelse_latency_seconds_bucket")
            .help("This node's deliveries on all topics whose latency was at most le seconds");

    void add(Environment environment, NodeLatencies.OfSubscriber latencies) {
        Labels labels = Labels.of("environment", environment.id(), "subscriber", latencies.subscriber());
        latencies.buckets().forEach((bound, count) -> add(labels, String.valueOf(bound.toMillis() / 1000.0), count));
        add(labels, "+Inf", latencies.deliveries());
    }

    private void add(Labels labels, String boundSeconds, long count) {
        series.dataPoint(UnknownDataPointSnapshot.builder()
                .labels(labels.add("le", boundSeconds))
                .value((double) count)
                .build());
    }

    @Override
    public MetricSnapshot collect() {
        return series.build();
    }
}
