package no.hendelse.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.operations.OperatorLog;
import org.jspecify.annotations.Nullable;

/** The addresses of pages. Each names its environment. Parameters come as names and values in turn, and an empty one is left out. */
@Named("hendelseLinks")
@RequestScoped
public class Links {
    /** Those that hold for one request. */
    private static final Pattern NOT_CARRIED = Pattern.compile("env|done|undone|once");

    /** What a posted form has in its body, and no address may have. */
    private static final Pattern POSTED = Pattern.compile("url|reason|key|previewed|asOf|size|basis|hendelse_csrf");

    /** The overview's name is empty. */
    public String to(String page, @Nullable Object... parameters) {
        return address(page, Environment.current().id(), pairs(parameters));
    }

    /** This page, with some parameters changed. */
    public String here(@Nullable Object... changes) {
        Set<String> changed = IntStream.range(0, changes.length / 2)
                .mapToObj(i -> String.valueOf(changes[2 * i]))
                .collect(Collectors.toSet());
        return address(
                getPage(),
                Environment.current().id(),
                Stream.concat(
                                getParameters().stream().filter(pair -> !changed.contains(pair.name())),
                                pairs(changes).stream())
                        .toList());
    }

    /** The preview of an action, which comes back here. */
    public String confirm(String action, @Nullable Object... parameters) {
        List<Parameter> all = new ArrayList<>(pairs("do", action, "back", getBack()));
        all.addAll(pairs(parameters));
        return address("confirm", Environment.current().id(), all);
    }

    /** This page in the other environment, or its list if it shows one thing that does not exist there. */
    public String in(String environment) {
        String page = getPage();
        return page.equals("events")
                ? address(
                        page,
                        environment,
                        getParameters().stream()
                                .filter(pair -> !pair.name().equals("cursor"))
                                .toList())
                : address(
                        page.matches("event|endpoint") ? page + "s" : page.matches("confirm|warnings") ? "" : page,
                        environment,
                        List.of());
    }

    public String path(String page) {
        return Parameters.request().getRequestContextPath()
                + PageMappings.OVERVIEW
                + (page.isEmpty() ? "" : "/" + page);
    }

    public String getPage() {
        return Parameters.page();
    }

    /** Where an action should come back to: this page's name and query, for {@link #back}. */
    public String getBack() {
        return getPage().equals("confirm")
                ? Parameters.request().getRequestParameterMap().getOrDefault("back", "")
                : getPage() + here().replaceFirst("^[^?]*\\?env=\\w+", "");
    }

    /** The page of something that a log entry is about. */
    public String of(OperatorLog.Subject subject) {
        return switch (subject.kind()) {
            case "event" -> to("event", "id", subject.id());
            case "replay", "backfill", "rebuild" -> to(subject.kind() + "s", "run", subject.id());
            case "search" -> to("events", "q", subject.id());
            case "token" -> to("tokens");
            default -> subscriber(subject.id());
        };
    }

    /** Where a subscriber has its state and its buttons. */
    public String subscriber(String name) {
        return Endpoints.isEndpoint(name) ? to("endpoint", "id", name) : to("subscribers") + "#subscriber-" + name;
    }

    /** Only ever one of our pages in this environment, whatever the parameter says. */
    public String back() {
        String back = Parameters.request().getRequestParameterMap().getOrDefault("back", "");
        String page = back.replaceFirst("(?s)&.*", "");
        return (page.isEmpty() || PageMappings.PAGES.contains(page))
                        && back.matches("[\\w&=%+.*-]*")
                        && !back.contains("&env=")
                ? to(page) + back.substring(page.length())
                : to("");
    }

    public record Parameter(String name, String value) {}

    /** Those that say what this page shows. */
    public List<Parameter> getParameters() {
        return new TreeMap<>(Parameters.request().getRequestParameterValuesMap())
                .entrySet().stream()
                        .filter(entry -> !NOT_CARRIED.matcher(entry.getKey()).matches())
                        .filter(entry -> !getPage().equals("confirm")
                                || !POSTED.matcher(entry.getKey()).matches())
                        .flatMap(entry -> Stream.of(entry.getValue())
                                .filter(value -> !value.isBlank())
                                .map(value -> new Parameter(entry.getKey(), value)))
                        .toList();
    }

    private static List<Parameter> pairs(@Nullable Object... parameters) {
        return IntStream.range(0, parameters.length / 2)
                .mapToObj(i ->
                        new Parameter(String.valueOf(parameters[2 * i]), Objects.toString(parameters[2 * i + 1], "")))
                .filter(pair -> !pair.value().isEmpty())
                .toList();
    }

    private String address(String page, String environment, List<Parameter> parameters) {
        return path(page) + "?env=" + environment
                + parameters.stream()
                        .map(pair -> "&" + URLEncoder.encode(pair.name(), UTF_8) + "="
                                + URLEncoder.encode(pair.value(), UTF_8))
                        .collect(Collectors.joining());
    }
}
