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
import no.hendelse.bus.operations.TopicStatus;
import no.hendelse.bus.operations.Topics;
import no.hendelse.bus.support.DataSources;

/** The JVM's metrics and the bus's. Those are read from the tables, so they are the same on every node and after a restart. */
@ApplicationScoped
class Metrics {
    @Inject
    Topics topics;

    String scrape(List<Environment> environments) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                    .forEach(binder -> binder.bindTo(registry));
            environments.forEach(environment -> addDeliveries(registry, environment));
            return registry.scrape();
        } finally {
            registry.close();
        }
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
