package no.hendelse.bus.internal.catalog;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * Hides the {@link Personal} parts of a stored event. Where no record describes a value, nobody knows whether it is
 * personal, so every text and number is hidden there.
 */
public final class Masking extends PersonalParts {
    static final String MASK = "***";

    /** A shorter value would be found inside innocent words. */
    private static final int SHORTEST_IN_TEXT = 3;

    private static final Comparator<String> LONGEST_FIRST =
            Comparator.comparingInt(String::length).reversed();

    private final Set<String> hidden = new HashSet<>();
    private final Set<String> fieldNames = new HashSet<>();
    private final JsonNode payload;
    private final @Nullable JsonNode context;

    Masking(Contents stored, Optional<Class<?>> payloadShape, Optional<Class<?>> contextShape) {
        payload = masked(stored.payload(), payloadShape);
        context = stored.context() == null ? null : masked(stored.context(), contextShape);
    }

    private JsonNode masked(String json, Optional<Class<?>> record) {
        List<Outline> outlines = record.map(Outline::of).stream().toList();
        outlines.forEach(outline -> outline.records().forEach(fields -> fieldNames.addAll(fields.propertyNames())));
        return replaceIn(parse(json), outlines);
    }

    /** A payload that is not JSON comes back as one text node, so that an operator can still see it. */
    public static JsonNode parse(String payload) {
        try {
            return Json.MAPPER.readTree(payload);
        } catch (JacksonException | NumberFormatException e) {
            return StringNode.valueOf(payload);
        }
    }

    public JsonNode payload() {
        return payload;
    }

    public @Nullable JsonNode context() {
        return context;
    }

    /** Hides the event's personal values where a text quotes them, as an exception's message may. The names of its record's fields stay whole. */
    public String text(String text) {
        List<String> quoted = hidden.stream()
                .filter(value -> value.length() >= SHORTEST_IN_TEXT && text.contains(value))
                .toList();
        if (quoted.isEmpty()) {
            return text;
        }
        List<String> words = quoted.stream()
                .filter(value -> value.matches("\\p{LC}+"))
                .sorted(LONGEST_FIRST)
                .toList();
        Stream<String> others = Stream.concat(
                        quoted.stream().filter(value -> !words.contains(value)), fieldNames.stream())
                .sorted(LONGEST_FIRST)
                .map(value -> fieldNames.contains(value) ? "\\b" + Pattern.quote(value) + "\\b" : Pattern.quote(value));
        String pattern = Stream.concat(others, words.isEmpty() ? Stream.empty() : Stream.of(apartFromOtherWords(words)))
                .collect(Collectors.joining("|"));
        return Pattern.compile(pattern)
                .matcher(text)
                .replaceAll(found -> fieldNames.contains(found.group()) ? "$0" : MASK);
    }

    /**
     * A pattern for values that are one word, which leaves longer words alone: {@code clerk} is not found in {@code clerksOnly}. A value is
     * still found in camel case, after an escape such as {@code \n} or {@code %3D}, before a genitive's s, and joined to another value.
     */
    private static String apartFromOtherWords(List<String> words) {
        String begins = "(?:(?<!\\p{LC})|(?=\\p{Lu})|(?<=\\\\.|%..))";
        String ends = "(?=(?!\\p{LC})|(?<=\\p{Ll})\\p{Lu}|s(?!\\p{L}))";
        return begins + "(?:" + String.join("|", words) + "){1,3}" + ends;
    }

    /** No record describes the inside of a plain value, such as a {@code JsonNode} or a host's own class. */
    @Override
    JsonNode walkInside(JsonNode container, List<Outline.Part> parts) {
        return super.walkInside(
                container, parts.stream().filter(part -> !part.isPlain()).toList());
    }

    @Override
    JsonNode personal(JsonNode value, List<Outline.Part> marked) {
        remember(value);
        return StringNode.valueOf(MASK);
    }

    @Override
    JsonNode unmarked(JsonNode value, List<Outline.Part> parts) {
        boolean described = parts.stream().anyMatch(part -> !part.isRecord());
        return !described && (value.isString() || value.isNumber()) ? personal(value, parts) : value;
    }

    private void remember(JsonNode value) {
        if (value.isValueNode() && !value.isNull() && !value.isBoolean()) {
            hidden.add(value.asString());
        }
        value.forEach(this::remember);
    }

    /** Replaces each personal field that another service has masked with the value that an erasure would leave. */
    public static JsonNode masksAsErased(JsonNode data, Class<?> record) {
        PersonalParts unmasking = new PersonalParts() {
            @Override
            JsonNode personal(JsonNode value, List<Outline.Part> marked) {
                return value.isString() && value.stringValue().equals(MASK) ? Erasing.erased(value, marked) : value;
            }
        };
        return unmasking.replaceIn(data, List.of(Outline.of(record)));
    }
}
