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
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.status.Bridges;
import no.hendelse.bus.operations.Activity;
import no.hendelse.bus.operations.Connections;
import no.hendelse.bus.operations.Counts;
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
    Connections connections;

    public String scrape(List<Environment> environments) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                    .forEach(binder -> binder.bindTo(registry));
            environments.forEach(environment -> environment.run(() -> {
                Tags tags = Tags.of("environment", environment.id());
                addThisNode(registry, tags);
                // A scrape must not wait for a database that has stalled, since that is what it is to report.
                if (connections.isDatabaseUp()) {
                    addTables(registry, tags);
                }
            }));
            return registry.scrape();
        } finally {
            registry.close();
        }
    }

    private void addThisNode(MeterRegistry registry, Tags environment) {
        Map.of("database", Optional.of(connections.isDatabaseUp()), "broker", connections.isBrokerUp())
                .forEach((to, state) -> state.ifPresent(up -> gauge(
                        registry,
                        "connection.up",
                        "Whether this node reaches it",
                        environment.and("to", to),
                        up ? 1 : 0)));
        activity.failedBatches()
                .forEach((subscriber, count) -> FunctionCounter.builder(
                                "hendelse.failed.batches", registry, unused -> count)
                        .description("Batches that rolled back on this node, and whose deliveries then ran singly")
                        .tags(environment.and("subscriber", subscriber))
                        .register(registry));
        for (Activity.Total total : activity.onThisNode()) {
            Tags tags = environment.and("topic", total.topic(), "subscriber", total.subscriber());
            // A meter holds its object weakly, so each is given the registry and reads from its closure.
            Map.of("delivered", total.delivered(), "failed", total.failed())
                    .forEach((outcome, count) -> FunctionCounter.builder("hendelse.attempts", registry, unused -> count)
                            .description("Attempts that this node has made")
                            .tags(tags.and("outcome", outcome))
                            .register(registry));
            FunctionTimer.builder(
                            "hendelse.latency",
                            registry,
                            unused -> total.timed(),
                            unused -> total.latencyMillis(),
                            TimeUnit.MILLISECONDS)
                    .description("From fire to the handler's commit, for deliveries that neither failed nor were held")
                    .tags(tags)
                    .register(registry);
        }
    }

    private void addTables(MeterRegistry registry, Tags environment) {
        Workload workload;
        List<SubscriberStatus> statuses;
        try {
            workload = workloads.now();
            statuses = subscribers.all(workload);
            bridges.all(workload).forEach(bridge -> BridgeMetrics.add(registry, environment, bridge));
        } catch (RuntimeException e) {
            if (DataSources.isOutage(e)) {
                return;
            }
            throw e;
        }
        for (Workload.Load load : workload.loads()) {
            Tags tags = environment.and("topic", load.topic(), "subscriber", load.subscriber());
            Counts counts = load.counts();
            if (load.subscriber().startsWith("endpoint.") && counts.unsettled() == 0) {
                // There can be a thousand of them, each on every topic.
                continue;
            }
            Map.of(
                            "pending",
                            counts.pending(),
                            "failing",
                            counts.failing(),
                            "held",
                            counts.held(),
                            "dead",
                            counts.dead())
                    .forEach((state, count) ->
                            gauge(registry, "deliveries", "Unsettled deliveries", tags.and("state", state), count));
            Instant oldest = requireNonNullElse(counts.oldestPendingAt(), Instant.now());
            gauge(
                    registry,
                    "lag.seconds",
                    "The age of the oldest pending delivery",
                    tags,
                    Math.max(0, Duration.between(oldest, Instant.now()).toSeconds()));
        }
        for (SubscriberStatus subscriber : statuses) {
            Tags tags = environment.and("subscriber", subscriber.name());
            gauge(
                    registry,
                    "subscriber.paused",
                    "Whether an operator has paused it",
                    tags,
                    subscriber.paused() ? 1 : 0);
            gauge(
                    registry,
                    "subscriber.breaker.open",
                    "Whether its breaker has stopped it",
                    tags,
                    subscriber.breakerOpenedAt() == null ? 0 : 1);
            gauge(
                    registry,
                    "subscriber.throttled",
                    "Whether it has been told to wait",
                    tags,
                    subscriber.restingUntil() == null ? 0 : 1);
            gauge(
                    registry,
                    "subscriber.unhandled.topics",
                    "Its topics that no running node handles",
                    tags,
                    subscriber.unhandledTopics().size());
        }
    }

    static void gauge(MeterRegistry registry, String name, String description, Tags tags, long value) {
        Gauge.builder("hendelse." + name, () -> value)
                .description(description)
                .tags(tags)
                .register(registry);
    }
}
