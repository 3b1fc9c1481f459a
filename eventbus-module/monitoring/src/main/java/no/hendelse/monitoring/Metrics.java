package no.hendelse.monitoring;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.status.BridgeStatus;
import no.hendelse.bus.bridge.status.Bridges;
import no.hendelse.bus.operations.Activity;
import no.hendelse.bus.operations.Connections;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.NodeLatencies;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.operations.Workload;
import no.hendelse.bus.operations.Workloads;
import no.hendelse.bus.support.DataSources;

/**
 * The JVM's metrics and the bus's. The gauges are read from the tables, so they are the same on every node and after a
 * restart. Each scrape has a registry of its own, since a token sees only its environment.
 */
@ApplicationScoped
public class Metrics {
    /** Prometheus's text format. */
    public static final String MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    @Inject
    Workloads workloads;

    @Inject
    Subscribers subscribers;

    @Inject
    Bridges bridges;

    @Inject
    Activity activity;

    @Inject
    NodeLatencies latencies;

    @Inject
    Connections connections;

    public String scrape(List<Environment> environments) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                    .forEach(binder -> binder.bindTo(registry));
            LatencyBuckets buckets = new LatencyBuckets();
            registry.getPrometheusRegistry().register(buckets);
            environments.forEach(environment -> environment.run(() -> {
                Meters meters = new Meters(registry, Tags.of("environment", environment.id()));
                addThisNode(meters);
                addLatencies(meters, buckets);
                // A scrape must not wait for a database that has stalled, since that is what it is to report.
                if (connections.isDatabaseUp()) {
                    addTables(meters);
                }
            }));
            return registry.scrape();
        } finally {
            registry.close();
        }
    }

    private void addThisNode(Meters meters) {
        Map.of("database", Optional.of(connections.isDatabaseUp()), "broker", connections.isBrokerUp())
                .forEach((to, state) -> state.ifPresent(
                        up -> meters.tagged("to", to).flag("connection.up", "Whether this node reaches it", up)));
        activity.failedBatches()
                .forEach((subscriber, count) -> meters.tagged("subscriber", subscriber)
                        .counter(
                                "failed.batches",
                                "Batches that rolled back on this node, and whose deliveries then ran singly",
                                count));
        for (Activity.Total total : activity.onThisNode()) {
            Meters own = meters.tagged("topic", total.topic(), "subscriber", total.subscriber());
            Map.of("delivered", total.delivered(), "failed", total.failed())
                    .forEach((outcome, count) -> own.tagged("outcome", outcome)
                            .counter("attempts", "Attempts that this node has made", count));
        }
    }

    /** Sums, counts and buckets come from one reading, so that they agree within a scrape. */
    private void addLatencies(Meters meters, LatencyBuckets buckets) {
        for (NodeLatencies.OfSubscriber own : latencies.now()) {
            buckets.add(Environment.current(), own);
            for (NodeLatencies.OnTopic topic : own.topics()) {
                meters.tagged("topic", topic.topic(), "subscriber", own.subscriber())
                        .timer(
                                "latency",
                                "From fire to the handler's commit, for deliveries that neither failed nor were held",
                                topic.deliveries(),
                                topic.sumMillis());
            }
        }
    }

    private void addTables(Meters meters) {
        try {
            Workload workload = workloads.now();
            List<SubscriberStatus> statuses = subscribers.all(workload);
            bridges.all(workload).forEach(bridge -> add(meters.tagged("bridge", bridge.name()), bridge));
            workload.loads()
                    .forEach(load -> add(meters.tagged("topic", load.topic(), "subscriber", load.subscriber()), load));
            statuses.forEach(subscriber -> add(meters.tagged("subscriber", subscriber.name()), subscriber));
        } catch (RuntimeException e) {
            if (!DataSources.isOutage(e)) {
                throw e;
            }
        }
    }

    private static void add(Meters meters, Workload.Load load) {
        Counts counts = load.counts();
        if (load.subscriber().startsWith("endpoint.") && counts.unsettled() == 0) {
            // There can be a thousand endpoints, each on every topic.
            return;
        }
        ObjLongConsumer<String> deliveries =
                (state, count) -> meters.tagged("state", state).gauge("deliveries", "Unsettled deliveries", count);
        deliveries.accept("pending", counts.pending());
        deliveries.accept("failing", counts.failing());
        deliveries.accept("held", counts.held());
        deliveries.accept("dead", counts.dead());
        Duration lag = Duration.between(requireNonNullElse(counts.oldestPendingAt(), Instant.now()), Instant.now());
        meters.gauge("lag.seconds", "The age of the oldest pending delivery", Math.max(0, lag.toSeconds()));
    }

    private static void add(Meters meters, SubscriberStatus status) {
        meters.flag("subscriber.paused", "Whether an operator has paused it", status.paused());
        meters.flag("subscriber.breaker.open", "Whether its breaker has stopped it", status.breakerOpenedAt() != null);
        meters.flag("subscriber.throttled", "Whether it has been told to wait", status.throttledUntil() != null);
        meters.gauge(
                "subscriber.unhandled.topics",
                "Its topics that no running node handles",
                status.unhandledTopics().size());
    }

    private static void add(Meters meters, BridgeStatus bridge) {
        for (BridgeStatus.Direction direction : bridge.directions()) {
            Meters own = meters.tagged("direction", direction.name());
            boolean up = direction.state().matches("connected|paused");
            own.flag("bridge.up", "Whether no node has trouble with its broker", up);
            if (direction.lag() != null) {
                own.gauge("bridge.lag", "Events or messages that wait", direction.lag());
            }
        }
        BridgeStatus.Received received = bridge.received();
        if (received != null) {
            ObjLongConsumer<String> messages = (outcome, count) ->
                    meters.tagged("outcome", outcome).counter("bridge.messages", "Messages that have come in", count);
            messages.accept("imported", received.imported());
            messages.accept("repeated", received.repeated());
            messages.accept("passed_over", received.passedOver());
            messages.accept("unreadable", received.unreadable());
            messages.accept("missed", received.missed());
        }
    }

    /** Registers fixed values under some tags. A meter holds its object weakly, so each is given the registry and reads from its closure. */
    private record Meters(MeterRegistry registry, Tags tags) {
        Meters tagged(String... namesAndValues) {
            return new Meters(registry, tags.and(namesAndValues));
        }

        void flag(String name, String description, boolean value) {
            gauge(name, description, value ? 1 : 0);
        }

        void gauge(String name, String description, long value) {
            Gauge.builder("hendelse." + name, () -> value)
                    .description(description)
                    .tags(tags)
                    .register(registry);
        }

        void counter(String name, String description, long count) {
            FunctionCounter.builder("hendelse." + name, registry, unused -> count)
                    .description(description)
                    .tags(tags)
                    .register(registry);
        }

        void timer(String name, String description, long count, long millis) {
            FunctionTimer.builder(
                            "hendelse." + name, registry, unused -> count, unused -> millis, TimeUnit.MILLISECONDS)
                    .description(description)
                    .tags(tags)
                    .register(registry);
        }
    }
}
