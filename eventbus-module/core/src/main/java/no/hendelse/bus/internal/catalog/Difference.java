package no.hendelse.bus.internal.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds what a value has lost by being written as JSON and read back. A host's own class or Jackson annotation can cause such a loss. */
final class Difference {
    private Difference() {}

    /** The path of the first component that differs. Unlike a record's {@code equals}, this looks into arrays. */
    static Optional<String> between(String path, @Nullable Object fired, @Nullable Object read) {
        if (Objects.deepEquals(fired, read) || fired instanceof JsonNode) {
            return Optional.empty();
        }
        if (read instanceof Optional<?> present) {
            return between(path, fired instanceof Optional<?> given ? given.orElse(null) : fired, present.orElse(null));
        }
        if (fired == null || read == null) {
            return read instanceof JsonNode ? Optional.empty() : Optional.of(path);
        }
        if (fired instanceof Record && fired.getClass() == read.getClass()) {
            return first(Stream.of(fired.getClass().getRecordComponents())
                    .map(component -> between(
                            (path.isEmpty() ? "" : path + ".") + component.getName(),
                            Components.value(component, fired),
                            Components.value(component, read))));
        }
        if (fired instanceof Map<?, ?> one
                && read instanceof Map<?, ?> other
                && one.keySet().equals(other.keySet())) {
            return first(one.keySet().stream().map(key -> between(path, one.get(key), other.get(key))));
        }
        if (fired instanceof Set<?> one && read instanceof Set<?> other && one.size() == other.size()) {
            // A set has no order to pair items by, and an item that holds an array never equals its copy.
            return Optional.of(path)
                    .filter(unused -> !one.stream()
                            .filter(item -> !other.contains(item))
                            .allMatch(item -> other.stream()
                                    .anyMatch(twin -> between(path, item, twin).isEmpty())));
        }
        List<?> one = items(fired);
        List<?> other = items(read);
        return one.isEmpty() || one.size() != other.size()
                ? Optional.of(path)
                : first(IntStream.range(0, one.size()).mapToObj(i -> between(path, one.get(i), other.get(i))));
    }

    private static List<?> items(Object value) {
        return value instanceof Object[] array
                ? Arrays.asList(array)
                : value instanceof List<?> list ? new ArrayList<>(list) : List.of();
    }

    private static Optional<String> first(Stream<Optional<String>> differences) {
        return differences.flatMap(Optional::stream).findFirst();
    }
}
