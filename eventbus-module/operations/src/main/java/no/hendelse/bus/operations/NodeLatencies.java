package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.telemetry.Tally;

/** The time from fire to commit of this node's deliveries since the node started, without those that failed or were held. */
@ApplicationScoped
public class NodeLatencies {
    @Inject
    Bus bus;

    /** One subscriber's deliveries on one topic, and the sum of their latencies. */
    public record OnTopic(String topic, long deliveries, long sumMillis) {}

    /**
     * One subscriber's latencies.
     *
     * @param buckets for each bound, how many deliveries on all the topics took at most that long
     */
    public record OfSubscriber(String subscriber, List<OnTopic> topics, SortedMap<Duration, Long> buckets) {
        public long deliveries() {
            return topics.stream().mapToLong(OnTopic::deliveries).sum();
        }
    }

    /** All figures are from one moment, so the buckets agree with the topics. They come from memory, and need no database. */
    public List<OfSubscriber> now() {
        Tally.Snapshot snapshot = bus.tally(Environment.current()).snapshot();
        Map<String, List<OnTopic>> topics = snapshot.totals().entrySet().stream()
                .collect(Collectors.groupingBy(
                        total -> total.getKey().subscriber(),
                        Collectors.mapping(total -> onTopic(total.getKey(), total.getValue()), Collectors.toList())));
        return snapshot.buckets().entrySet().stream()
                .map(own ->
                        new OfSubscriber(own.getKey(), topics.getOrDefault(own.getKey(), List.of()), own.getValue()))
                .toList();
    }

    private static OnTopic onTopic(Tally.Line line, Tally.Figures figures) {
        return new OnTopic(line.topic(), figures.timed(), figures.latencyMillis());
    }
}
