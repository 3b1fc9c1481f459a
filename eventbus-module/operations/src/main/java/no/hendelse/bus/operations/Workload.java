package no.hendelse.bus.operations;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The unsettled work at one moment. Topics, subscribers and metrics are all counted from this, so they agree. */
public record Workload(List<Load> loads) {

    /**
     * One subscriber's work on one topic.
     *
     * @param subscribed false if the subscription has ended and only its deliveries are left
     */
    public record Load(String topic, String subscriber, boolean subscribed, Counts counts) {}

    public Counts total() {
        return loads.stream().map(Load::counts).reduce(Counts.NONE, Counts::plus);
    }

    public Map<String, Counts> by(Function<Load, String> name) {
        return loads.stream().collect(Collectors.toMap(name, Load::counts, Counts::plus));
    }
}
