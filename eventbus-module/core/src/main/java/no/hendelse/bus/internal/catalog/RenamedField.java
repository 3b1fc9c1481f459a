package no.hendelse.bus.internal.catalog;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.MismatchedInputException;

/** Tells from a stored payload whether its record has renamed a field since. Each finding names the fields and the cure, and quotes no value. */
public final class RenamedField {
    private RenamedField() {}

    /** Reads the payload and writes it again, so that Jackson's aliases and naming strategies count as they do in a delivery. */
    public static Optional<String> in(String payload, Class<?> record) {
        try {
            return between(
                    "", Masking.parse(payload), Masking.parse(Payloads.writeUnchecked(Payloads.read(payload, record))));
        } catch (JacksonException unreadable) {
            return Optional.empty();
        }
    }

    /** For a payload of an earlier shape. If the new name is a required field's, the payload cannot be read at all. */
    public static Optional<String> required(String payload, Class<?> record) {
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
                    .map(name -> "Those events lack the required field '" + name
                            + "'. If you have renamed a field, keep its stored name with @JsonProperty");
        }
    }

    private static Optional<String> between(String path, JsonNode stored, JsonNode read) {
        if (stored.isArray()) {
            return first(IntStream.range(0, stored.size()).mapToObj(i -> between(path, stored.path(i), read.path(i))));
        }
        List<String> lost = onlyIn(stored, read).filter(stored::hasNonNull).toList();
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
                .map(field -> between(path + field.getKey() + ".", field.getValue(), read.path(field.getKey()))));
    }

    private static Stream<String> onlyIn(JsonNode one, JsonNode other) {
        return one.propertyNames().stream().filter(name -> !other.has(name));
    }

    private static Optional<String> first(Stream<Optional<String>> findings) {
        return findings.flatMap(Optional::stream).findFirst();
    }
}
