package no.hendelse.bus.bridge.status;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.bridge.Bridge;
import no.hendelse.bus.internal.bridge.BridgeSettings;
import no.hendelse.bus.internal.bridge.BridgeTable;
import no.hendelse.bus.internal.bridge.KeptMessage;
import no.hendelse.bus.internal.bridge.Link;
import no.hendelse.bus.internal.bridge.RunningBridges;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.Workload;
import no.hendelse.bus.operations.Workloads;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;

/** The bridges that this node's settings have in the current environment, and how they fare on all nodes. */
@ApplicationScoped
public class Bridges {
    private static final String LINKS = """
            select since, error, error_at, case when paused and state = 'CONNECTED' then 'PAUSED' else state end as state
            from eventbus.bridge_links join eventbus.subscribers on name = subscriber
            where subscriber = :subscriber and direction = :direction and node in (select id from eventbus.nodes)""";

    private static final String IMPORTS = "select * from eventbus.bridges where subscriber = :subscriber";

    @Inject
    RunningBridges running;

    @Inject
    Databases databases;

    @Inject
    Workloads workloads;

    private record OnNode(
            Link.State state,
            Instant since,
            @Nullable String error,
            @Nullable Instant errorAt) {}

    private record Imports(
            BridgeStatus.Received received, @Nullable Long lag) {}

    /** By each bridge's name, whether this node has no trouble with its broker. It never waits. */
    public Map<String, Boolean> upOnThisNode() {
        return running.in(Environment.current()).stream().collect(Collectors.toMap(Bridge::name, Bridge::isUp));
    }

    public List<BridgeStatus> all() {
        return running.settings(Environment.current()).isEmpty() ? List.of() : all(workloads.now());
    }

    /** The same, from counts that the caller has already. */
    public List<BridgeStatus> all(Workload workload) {
        return running.settings(Environment.current()).stream()
                .map(bridge -> databases.call(database -> status(database, bridge, workload)))
                .toList();
    }

    private static BridgeStatus status(Database database, BridgeSettings bridge, Workload workload) {
        Counts out = workload.loads().stream()
                .filter(load -> load.subscriber().equals(bridge.subscriber()) && !KeptMessage.isKept(load.topic()))
                .map(Workload.Load::counts)
                .reduce(Counts.NONE, Counts::plus);
        Imports in = database.sql(IMPORTS)
                .with("subscriber", bridge.subscriber())
                .first(row -> new Imports(
                        new BridgeStatus.Received(
                                row.getLong("imported"),
                                row.getLong("repeated"),
                                row.getLong("passed_over"),
                                row.getLong("unreadable"),
                                row.getLong("missed"),
                                Sql.instantOrNull(row, "missed_at"),
                                mostCommonFirst(row.getString("passed_over_types"))),
                        row.getObject("lag", Long.class)))
                .orElse(new Imports(BridgeStatus.Received.NONE, null));
        return new BridgeStatus(
                bridge.name(),
                bridge.subscriber(),
                bridge.url().toString(),
                bridge.exports().isEmpty()
                        ? null
                        : direction(database, bridge, BridgeTable.EXPORT, out.unsettled(), out.oldestPendingAt()),
                bridge.imports().isEmpty() ? null : direction(database, bridge, BridgeTable.IMPORT, in.lag(), null),
                bridge.imports().isEmpty() ? null : in.received());
    }

    private static Map<String, Long> mostCommonFirst(String json) {
        Map<String, Long> counts = new LinkedHashMap<>();
        Json.MAPPER
                .readTree(json)
                .propertyStream()
                .sorted(Comparator.comparingLong(type -> -type.getValue().asLong()))
                .forEachOrdered(
                        type -> counts.put(type.getKey(), type.getValue().asLong()));
        return counts;
    }

    private static BridgeStatus.Direction direction(
            Database database, BridgeSettings bridge, String name, @Nullable Long lag, @Nullable Instant behindSince) {
        List<OnNode> nodes = database.sql(LINKS)
                .with("subscriber", bridge.subscriber())
                .with("direction", name)
                .list(row -> new OnNode(
                        Link.State.valueOf(row.getString("state")),
                        Sql.instant(row, "since"),
                        row.getString("error"),
                        Sql.instantOrNull(row, "error_at")));
        Optional<OnNode> worst =
                nodes.stream().min(Comparator.comparing(OnNode::state).thenComparing(OnNode::since));
        Optional<OnNode> lastFailed =
                nodes.stream().max(Comparator.comparing(node -> requireNonNullElse(node.errorAt(), Instant.EPOCH)));
        boolean export = name.equals(BridgeTable.EXPORT);
        return new BridgeStatus.Direction(
                name,
                export ? bridge.exportTo() : bridge.importFrom(),
                List.copyOf(
                        export ? bridge.exports().keySet() : bridge.imports().keySet()),
                worst.map(OnNode::state).orElse(Link.State.WAITING).name().toLowerCase(Locale.ROOT),
                worst.map(OnNode::since).orElse(null),
                lastFailed.map(OnNode::error).orElse(null),
                lastFailed.map(OnNode::errorAt).orElse(null),
                lag,
                behindSince);
    }
}
