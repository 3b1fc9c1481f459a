package no.hendelse.launcher.bench;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/** Each figure's median over the rounds, except order violations, which are summed. */
final class Results {
    private static final String VIOLATIONS = "orderViolations";

    private record Column(String figure, String heading, String format) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("deliveriesPerSecond", "Deliveries/s", "%.0f"),
            new Column("cpuSecondsPer1000", "CPU s/1000", "%.2f"),
            new Column("hotKeysPerSecond", "10 hot keys", "%.0f"),
            new Column(VIOLATIONS, "Out of order", "%.0f"),
            new Column("p50Millis", "p50 ms", "%.1f"),
            new Column("p99Millis", "p99 ms", "%.1f"),
            new Column("maxMillis", "Max ms", "%.0f"),
            new Column("ofRateAlone", "Of alone", "%.2f"),
            new Column("producerMillis", "Producer ms", "%.2f"),
            new Column("idleCpuPercent", "Idle CPU %", "%.1f"),
            new Column("addedThreads", "Threads", "%.0f"),
            new Column("version", "Version", "  %s"));

    private final Map<String, Map<String, List<Double>>> samples = new TreeMap<>();

    private final Map<String, String> versions = new HashMap<>();

    void setVersion(String contestant, String version) {
        versions.put(contestant, version);
    }

    void add(String contestant, Map<String, Double> run, String... figures) {
        for (String figure : figures) {
            samples.computeIfAbsent(contestant, name -> new LinkedHashMap<>())
                    .computeIfAbsent(figure, name -> new ArrayList<>())
                    .add(run.get(figure));
        }
    }

    private Map<String, Map<String, Object>> figures() {
        Map<String, Map<String, Object>> all = new TreeMap<>();
        samples.forEach((contestant, own) ->
                own.forEach((figure, values) -> all.computeIfAbsent(contestant, name -> new LinkedHashMap<>())
                        .put(
                                figure,
                                figure.equals(VIOLATIONS)
                                        ? BigDecimal.valueOf(values.stream()
                                                .mapToLong(Double::longValue)
                                                .sum())
                                        : BigDecimal.valueOf(values.stream()
                                                        .sorted()
                                                        .toList()
                                                        .get(values.size() / 2))
                                                .setScale(3, RoundingMode.HALF_UP))));
        versions.forEach(
                (contestant, version) -> requireNonNull(all.get(contestant)).put("version", version));
        return all;
    }

    String json() {
        return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(figures());
    }

    String table() {
        StringBuilder table = new StringBuilder(row("", Column::heading));
        figures()
                .forEach((contestant, own) -> table.append(row(
                        contestant,
                        column -> Optional.ofNullable(own.get(column.figure()))
                                .map(value -> String.format(Locale.ROOT, column.format(), value))
                                .orElse("-"))));
        return table.toString();
    }

    private static String row(String name, Function<Column, String> cell) {
        return COLUMNS.stream()
                .map(column -> String.format("%" + (column.heading().length() + 2) + "s", cell.apply(column)))
                .collect(Collectors.joining("", String.format("%-24s", name), "\n"));
    }
}
