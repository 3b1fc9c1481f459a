package no.hendelse.it.monitoring;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JsonNode;

/** Asks Prometheus what Grafana would ask to show {@code docs/dashboard.json}. */
final class Dashboard {
    /** Longer than a test, so that a rate covers all that the test has done. */
    static final Duration RATE_INTERVAL = Duration.ofMinutes(5);

    private static final JsonNode FILE = Json.MAPPER.readTree(Path.of("../../docs/dashboard.json"));
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\w+)");
    private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.+), (\\w+)\\)");
    private static final Pattern LEGEND_LABEL = Pattern.compile("\\{\\{(\\w+)}}");

    private final Prometheus prometheus;
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, List<String>> options = new HashMap<>();

    /** Runs the variables' queries in their order. A variable that is not chosen is at All. */
    Dashboard(Prometheus prometheus, Map<String, String> chosen) {
        this.prometheus = prometheus;
        values.put("__rate_interval", RATE_INTERVAL.toSeconds() + "s");
        for (JsonNode variable : FILE.at("/templating/list")) {
            if (variable.required("type").asString().equals("query")) {
                String name = variable.required("name").asString();
                Matcher query = LABEL_VALUES.matcher(filled(variable.required("query")));
                assertThat(query.matches()).as(name).isTrue();
                options.put(name, prometheus.labelValues(query.group(1), query.group(2)));
                String all = variable.path("allValue").asString(String.join("|", options.get(name)));
                values.put(name, chosen.getOrDefault(name, all));
            }
        }
    }

    /** What each variable offers. */
    Map<String, List<String>> options() {
        return options;
    }

    /** By each panel's title, the last value of each series. A series is named by its label values, in the order of the labels' names. */
    Map<String, Map<String, Double>> panels() {
        return FILE.findParents("targets").stream()
                .collect(Collectors.toMap(panel -> panel.required("title").asString(), this::series));
    }

    private Map<String, Double> series(JsonNode panel) {
        assertThat(panel.required("targets"))
                .as("one query for each panel, so that no query hides an empty query")
                .hasSize(1);
        JsonNode target = panel.required("targets").get(0);
        String query = filled(target.required("expr"));
        boolean instant = target.path("instant").asBoolean(false);
        Map<String, Double> last = new TreeMap<>();
        for (JsonNode series : instant ? prometheus.instant(query) : prometheus.range(query)) {
            Map<String, String> labels = new TreeMap<>();
            series.required("metric").forEachEntry((name, value) -> labels.put(name, value.asString()));
            LEGEND_LABEL
                    .matcher(target.path("legendFormat").asString(""))
                    .results()
                    .forEach(label -> assertThat(labels).as(query).containsKey(label.group(1)));
            JsonNode points = series.path("values");
            JsonNode point = instant ? series.required("value") : points.get(points.size() - 1);
            last.put(
                    String.join(" ", labels.values()),
                    Double.valueOf(point.get(1).asString()));
        }
        return last;
    }

    private String filled(JsonNode query) {
        return VARIABLE.matcher(query.asString())
                .replaceAll(name -> Matcher.quoteReplacement(requireNonNull(values.get(name.group(1)), name.group())));
    }
}
