package no.hendelse.webapp.monitoring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Connections;
import no.hendelse.bus.operations.TopicStatus;
import no.hendelse.bus.operations.Topics;
import no.hendelse.bus.support.DataSources;

/** The JVM's metrics and the bus's. The deliveries are read from the tables, so they are the same on every node and after a restart. */
@ApplicationScoped
class Metrics {
    @Inject
    Topics topics;

    @Inject
    Connections connections;

    String scrape(List<Environment> environments) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                    .forEach(binder -> binder.bindTo(registry));
            for (Environment environment : environments) {
                addConnection(registry, environment, "database", environment.call(connections::isDatabaseUp));
                addConnection(registry, environment, "broker", environment.call(connections::isBrokerUp));
                // A scrape must not wait for a database that has stalled, since that is what it is to report.
                if (environment.call(connections::isDatabaseUp)) {
                    addDeliveries(registry, environment);
                }
            }
            return registry.scrape();
        } finally {
            registry.close();
        }
    }

    private static void addConnection(
            PrometheusMeterRegistry registry, Environment environment, String to, boolean up) {
        Gauge.builder("hendelse.connection.up", () -> up ? 1 : 0)
                .description("Whether this node reaches it")
                .tags("environment", environment.id(), "to", to)
                .register(registry);
    }

    private void addDeliveries(PrometheusMeterRegistry registry, Environment environment) {
        List<TopicStatus> statuses;
        try {
            statuses = environment.call(topics::all);
        } catch (RuntimeException e) {
            if (DataSources.isUnreachable(e)) {
                return;
            }
            throw e;
        }
        for (TopicStatus topic : statuses) {
            Map.of("pending", topic.pending(), "failing", topic.failing(), "held", topic.held(), "dead", topic.dead())
                    .forEach((state, count) -> Gauge.builder("hendelse.deliveries", () -> count)
                            .description("Unsettled deliveries")
                            .tags("environment", environment.id(), "topic", topic.topic(), "state", state)
                            .register(registry));
        }
    }
}
