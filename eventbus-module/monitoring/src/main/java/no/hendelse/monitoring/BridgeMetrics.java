package no.hendelse.monitoring;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Map;
import java.util.Optional;
import no.hendelse.bus.bridge.status.BridgeStatus;

/** A bridge's metrics, which come from the tables and so are the same on every node. */
final class BridgeMetrics {
    private BridgeMetrics() {}

    static void add(MeterRegistry registry, Tags environment, BridgeStatus bridge) {
        Tags named = environment.and("bridge", bridge.name());
        for (BridgeStatus.Direction direction : bridge.directions()) {
            Tags tags = named.and("direction", direction.name());
            boolean up = direction.state().matches("connected|paused");
            Metrics.gauge(registry, "bridge.up", "Whether no node has trouble with its broker", tags, up ? 1 : 0);
            Optional.ofNullable(direction.lag())
                    .ifPresent(lag -> Metrics.gauge(registry, "bridge.lag", "Events or messages that wait", tags, lag));
        }
        Optional.ofNullable(bridge.received())
                .map(all -> Map.of(
                        "imported",
                        all.imported(),
                        "repeated",
                        all.repeated(),
                        "passed_over",
                        all.passedOver(),
                        "unreadable",
                        all.unreadable()))
                .orElse(Map.of())
                .forEach((outcome, count) -> FunctionCounter.builder(
                                "hendelse.bridge.messages", registry, unused -> count)
                        .description("Messages that have come in")
                        .tags(named.and("outcome", outcome))
                        .register(registry));
    }
}
