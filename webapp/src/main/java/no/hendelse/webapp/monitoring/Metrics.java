package no.hendelse.webapp.monitoring;

import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Environment;

/** The JVM's metrics and the bus's. A token is shown its own environment's, and the admin both. */
@ApplicationScoped
class Metrics {
    private final Map<Optional<Environment>, PrometheusMeterRegistry> views = new ConcurrentHashMap<>();

    void count(@Observes DeadLetter letter) {
        for (PrometheusMeterRegistry view : List.of(view(Optional.of(letter.environment())), view(Optional.empty()))) {
            view.counter(
                            "hendelse.dead.letters",
                            "environment",
                            letter.environment().id(),
                            "topic",
                            letter.topic(),
                            "subscriber",
                            letter.subscriber())
                    .increment();
        }
    }

    String scrape(Optional<Environment> only) {
        return view(only).scrape();
    }

    private PrometheusMeterRegistry view(Optional<Environment> only) {
        return views.computeIfAbsent(only, key -> {
            PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
            Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                    .forEach(binder -> binder.bindTo(registry));
            return registry;
        });
    }
}
