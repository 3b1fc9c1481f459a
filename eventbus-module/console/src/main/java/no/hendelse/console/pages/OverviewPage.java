package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import no.hendelse.bus.bridge.status.BridgeStatus;
import no.hendelse.bus.bridge.status.Bridges;
import no.hendelse.bus.internal.admin.Nodes;
import no.hendelse.bus.internal.admin.Runs;
import no.hendelse.bus.internal.admin.TenantBacklogs;
import no.hendelse.bus.internal.admin.Topics;
import no.hendelse.bus.operations.Activity;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.operations.Workload;
import no.hendelse.bus.operations.Workloads;
import org.jspecify.annotations.Nullable;

/** Whether all is well, and if not, where the trouble is. */
@Named("hendelseOverview")
@RequestScoped
public class OverviewPage extends ConsolePage<OverviewPage.View> {
    /** With more topics than this, those with no unsettled work are folded away. */
    private static final int FEW = 12;

    private static final int TENANTS = 5;

    @Inject
    Workloads workloads;

    @Inject
    Topics topics;

    @Inject
    Subscribers subscribers;

    @Inject
    Nodes nodes;

    @Inject
    Bridges bridges;

    @Inject
    Runs runs;

    @Inject
    Activity activity;

    @Inject
    Troubles troubles;

    @Inject
    TenantBacklogs tenants;

    @Inject
    Words words;

    public record View(
            List<Troubles.Trouble> troubles,
            Counts total,
            List<Runs.Run> runs,
            boolean day,
            List<Chart> charts,
            List<Row> tenants,
            List<Row> subscribers,
            List<Row> quietSubscribers,
            List<Row> topics,
            List<Row> quietTopics,
            List<Way> bridges,
            List<Nodes.Node> nodes,
            @Nullable Instant unrelayedSince) {

        public boolean tenantsAreEstimated() {
            return total.unsettled() > TenantBacklogs.MOST_COUNTED;
        }

        public long troubleCount() {
            return troubles.stream().mapToLong(Troubles.Trouble::count).sum();
        }
    }

    /** A topic, a tenant or a subscriber, with a word on its state if that is not the usual one. */
    public record Row(String name, String note, Counts counts) {}

    /** One direction of a bridge. */
    public record Way(BridgeStatus bridge, BridgeStatus.Direction direction) {
        public boolean out() {
            return direction.equals(bridge.exports());
        }

        public List<Map.Entry<String, Long>> passedOver() {
            return List.copyOf(
                    requireNonNull(bridge.received()).passedOverTypes().entrySet());
        }
    }

    @Override
    View load() {
        Workload workload = workloads.now();
        List<SubscriberStatus> allSubscribers = subscribers.all(workload);
        List<Way> ways = bridges.all(workload).stream()
                .flatMap(bridge -> bridge.directions().stream().map(direction -> new Way(bridge, direction)))
                .toList();
        List<Nodes.Node> running = nodes.all();
        Optional<Instant> unrelayedSince = nodes.unrelayedSince();
        Range range = Range.asked();
        Map<Boolean, List<Row>> bySubscriber = shown(allSubscribers.stream()
                .map(subscriber -> new Row(
                        subscriber.name(),
                        subscriber.removed() ? "removed" : subscriber.paused() ? "paused" : "",
                        subscriber.counts()))
                .toList());
        Map<Boolean, List<Row>> byTopic = shown(topics.all(workload).stream()
                .map(topic -> new Row(topic.topic(), "", topic.counts()))
                .toList());
        return new View(
                troubles.of(allSubscribers, ways, running, unrelayedSince),
                workload.total(),
                runs.running(),
                range == Range.DAY,
                charts(activity.slices(range.slices, range.minutesEach)),
                tenants.largest(TENANTS, workload.total().unsettled()).stream()
                        .map(tenant -> new Row(tenant.getKey(), "", tenant.getValue()))
                        .toList(),
                requireNonNull(bySubscriber.get(true)),
                requireNonNull(bySubscriber.get(false)),
                requireNonNull(byTopic.get(true)),
                requireNonNull(byTopic.get(false)),
                ways,
                running,
                unrelayedSince.orElse(null));
    }

    private static Map<Boolean, List<Row>> shown(List<Row> rows) {
        return rows.stream()
                .sorted(Comparator.comparing(Row::counts, Counts.TROUBLE_FIRST))
                .collect(Collectors.partitioningBy(row -> rows.size() <= FEW
                        || row.counts().unsettled() > 0
                        || !row.note().isEmpty()));
    }

    private List<Chart> charts(List<Activity.Slice> slices) {
        long slowest = slices.stream()
                .mapToLong(Activity.Slice::maxLatencyMillis)
                .max()
                .orElse(0);
        return List.of(
                countChart("Delivered", "delivered", slices, Activity.Slice::delivered),
                countChart("Failed attempts", "dead", slices, Activity.Slice::failed),
                Chart.of(
                        "Mean latency",
                        slowest == 0 ? "–" : "slowest " + words.millis(slowest),
                        "pending",
                        amounts(slices, Activity.Slice::meanLatencyMillis),
                        words::millis));
    }

    private Chart countChart(
            String title, String kind, List<Activity.Slice> slices, ToLongFunction<Activity.Slice> count) {
        return Chart.of(
                title,
                words.number(slices.stream().mapToLong(count).sum()),
                kind,
                amounts(slices, count),
                words::number);
    }

    private static List<Map.Entry<Instant, Long>> amounts(
            List<Activity.Slice> slices, ToLongFunction<Activity.Slice> amount) {
        return slices.stream()
                .map(slice -> Map.entry(slice.start(), amount.applyAsLong(slice)))
                .toList();
    }
}
