package no.hendelse.bus.internal.bridge;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.catalog.TopicPatterns;
import no.hendelse.bus.internal.catalog.TopicShape;
import no.hendelse.bus.internal.intake.ExternalData;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;

/**
 * One bridge's settings, checked.
 *
 * @param exports by topic
 * @param imports by topic
 */
public record BridgeSettings(
        Environment environment,
        String name,
        Transport transport,
        BrokerUrl url,
        SortedMap<String, Export> exports,
        String exportTo,
        SortedMap<String, ExternalData> imports,
        String importFrom,
        Optional<String> group) {

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_-]{0,39}");
    private static final String TOPIC = "{topic}";

    /** Reads every environment's bridges, and refuses a destination that two environments share. */
    public static List<BridgeSettings> readAll(Catalog catalog) {
        List<BridgeSettings> all = new ArrayList<>();
        for (Environment environment : DataSources.environments()) {
            Setting names = Setting.of(environment, "bridges");
            for (String name : listIn(names)) {
                if (!NAME.matcher(name).matches()) {
                    throw names.invalid("has the name '" + name
                            + "'. Use up to 40 letters, digits, hyphens and underscores, starting with a letter");
                }
                BridgeSettings bridge = read(environment, name, catalog);
                all.forEach(bridge::requireApartFrom);
                all.add(bridge);
            }
        }
        return all;
    }

    private static BridgeSettings read(Environment environment, String name, Catalog catalog) {
        Function<String, Setting> setting = last -> setting(environment, name, last);
        UrlReader url = new UrlReader(setting);
        SortedMap<String, Export> exports = exports(setting, catalog);
        SortedMap<String, ExternalData> imports = imports(setting.apply("import"), catalog);
        String exportTo = destination(setting.apply("export"), setting.apply("export.to"));
        String importFrom = destination(setting.apply("import"), setting.apply("import.from"));
        if (exports.isEmpty() && imports.isEmpty()) {
            throw setting.apply("export")
                    .invalid("or " + setting.apply("import").variable() + " must be set");
        }
        if ((exportTo.replace(TOPIC, "") + importFrom).matches("(?s).*[{}].*")) {
            throw setting.apply("export.to").invalid("may have " + TOPIC + ", and no destination has other braces");
        }
        Optional<String> group = setting.apply("import.group").find();
        return new BridgeSettings(
                environment, name, url.transport(), url.read(), exports, exportTo, imports, importFrom, group);
    }

    private static Setting setting(Environment environment, String name, String last) {
        return Setting.of(environment, "bridge." + name + "." + last);
    }

    private static List<String> listIn(Setting setting) {
        return setting.find().stream()
                .flatMap(text -> Stream.of(text.toLowerCase(Locale.ROOT).split("[,\\s]+")))
                .filter(item -> !item.isEmpty())
                .distinct()
                .toList();
    }

    private static String destination(Setting topics, Setting place) {
        if (listIn(topics).isEmpty() == place.find().isPresent()) {
            throw topics.invalid("and " + place.variable() + " go together, and only one of them is set");
        }
        return place.find().orElse("");
    }

    private static SortedMap<String, Export> exports(Function<String, Setting> setting, Catalog catalog) {
        Setting personal = setting.apply("personal.data");
        String choice = personal.find().orElse("false").toLowerCase(Locale.ROOT);
        if (!choice.matches("true|false")) {
            throw personal.invalid("is '" + choice + "'. It may be 'true' or 'false'");
        }
        Collection<TopicShape> offered = setting.apply("channel")
                .find(catalog::channel)
                .orElseGet(() ->
                        catalog.topics().stream().map(TopicShape::unchanged).toList());
        SortedMap<String, Export> exports = new TreeMap<>();
        for (String pattern : listIn(setting.apply("export"))) {
            setting.apply("export")
                    .find(all -> Export.matching(pattern, offered))
                    .orElseThrow()
                    .forEach(shape -> exports.put(shape.name(), new Export(catalog, shape, choice.equals("true"))));
        }
        return exports;
    }

    private static SortedMap<String, ExternalData> imports(Setting setting, Catalog catalog) {
        List<Topic> external = catalog.topics().stream()
                .filter(topic -> topic.isExternal() && !topic.isJob())
                .toList();
        SortedMap<String, ExternalData> imports = new TreeMap<>();
        for (String pattern : listIn(setting)) {
            List<Topic> matching = external.stream()
                    .filter(topic -> TopicPatterns.matches(pattern, topic.name()))
                    .toList();
            if (matching.isEmpty()) {
                throw setting.invalid(
                        "has '" + pattern + "', which is no topic with @EventTopic(external = true). Those are "
                                + external.stream().map(Topic::name).toList());
            }
            matching.forEach(topic -> imports.put(topic.name(), new ExternalData(topic)));
        }
        return imports;
    }

    private void requireApartFrom(BridgeSettings other) {
        Optional<String> shared =
                places().stream().filter(other.places()::contains).findFirst();
        if (other.environment != environment && shared.isPresent()) {
            throw setting(environment, name, "url")
                    .invalid("leads to a destination of the bridge " + other.name + " in " + other.environment.id()
                            + ": " + shared.get() + ". Give each environment its own EXPORT_TO and IMPORT_FROM");
        }
    }

    /** Each destination on each server. The paths of no name are RabbitMQ's and Redis's defaults. */
    private Set<String> places() {
        List<String> destinations = Stream.concat(
                        exports.keySet().stream().map(this::destinationOf), Stream.of(importFrom.split(",")))
                .map(String::strip)
                .filter(place -> !place.isEmpty())
                .toList();
        return url.servers().stream()
                .map(server -> server.replaceFirst("^(127\\.0\\.0\\.1|\\[::1]):", "localhost:"))
                .map(server -> server + url.path().replaceFirst("^[/0]$", "").replaceFirst("^.", "/$0"))
                .flatMap(server -> destinations.stream().map(place -> place + " at " + server))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public String subscriber() {
        return "bridge." + name;
    }

    public String destinationOf(String topic) {
        return exportTo.replace(TOPIC, topic);
    }
}
