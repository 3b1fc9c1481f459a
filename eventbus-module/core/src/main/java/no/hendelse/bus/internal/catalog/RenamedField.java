package no.hendelse.bus.internal.catalog;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.MismatchedInputException;

/**
 * Tells from a stored payload whether its record has renamed a field since. Each finding names the fields and the cure, and quotes no data.
 *
 * @param dropped the fields that an earlier build has removed on purpose
 */
public record RenamedField(Class<?> record, Set<String> dropped) {
    /** Reads the payload and writes it again, so that Jackson's aliases and naming strategies count as they do in a delivery. */
    public Optional<String> in(String payload) {
        try {
            return between("", Masking.parse(payload), Payloads.reread(payload, record));
        } catch (JacksonException unreadable) {
            return Optional.empty();
        }
    }

    /** For a payload of an earlier shape. If the new name is a required field's, the payload cannot be read at all. */
    public Optional<String> requiredIn(String payload) {
        try {
            Payloads.read(payload, record);
            return Optional.empty();
        } catch (JacksonException unreadable) {
            return Optional.of(unreadable)
                    .filter(failure -> failure instanceof MismatchedInputException
                            && !failure.getPath().isEmpty())
                    .map(failure ->
                            failure.getPath().get(failure.getPath().size() - 1).getPropertyName())
                    .filter(name -> !payload.contains('"' + name + "\":"))
                    .map(name -> "Those events lack the required field '" + shown(name)
                            + "'. If you have renamed a field, keep its stored name with @JsonProperty");
        }
    }

    private Optional<String> between(String path, JsonNode stored, JsonNode read) {
        if (stored.isArray()) {
            return first(IntStream.range(0, stored.size())
                    .filter(i -> !areDifferentItems(stored.path(i), read.path(i)))
                    .mapToObj(i -> between(path, stored.path(i), read.path(i))));
        }
        List<String> lost = onlyIn(stored, read)
                .filter(name -> stored.hasNonNull(name) && !dropped.contains(name))
                .toList();
        List<String> empty =
                onlyIn(read, stored).filter(name -> !read.hasNonNull(name)).toList();
        // An alias moves a value to a new name, and so loses nothing.
        if (!empty.isEmpty()
                && lost.size() > onlyIn(read, stored).filter(read::hasNonNull).count()) {
            return Optional.of("Those events have '" + path + lost.get(0) + "', and would arrive with null in '" + path
                    + empty.get(0) + "'. If you have renamed the field, keep its stored name with @JsonProperty(\""
                    + lost.get(0) + "\")");
        }
        return first(stored.propertyStream()
                .map(field ->
                        between(path + shown(field.getKey()) + ".", field.getValue(), read.path(field.getKey()))));
    }

    /** A set comes back in another order. */
    private static boolean areDifferentItems(JsonNode stored, JsonNode read) {
        return stored.propertyStream()
                .anyMatch(field -> field.getValue().isString()
                        && read.has(field.getKey())
                        && !field.getValue().equals(read.get(field.getKey())));
    }

    /** A map's key may be personal. */
    private String shown(String name) {
        return Outline.of(record).fieldNames().contains(name) ? name : "*";
    }

    private static Stream<String> onlyIn(JsonNode one, JsonNode other) {
        return one.propertyNames().stream().filter(name -> !other.has(name));
    }

    private static Optional<String> first(Stream<Optional<String>> findings) {
        return findings.flatMap(Optional::stream).findFirst();
    }
}
