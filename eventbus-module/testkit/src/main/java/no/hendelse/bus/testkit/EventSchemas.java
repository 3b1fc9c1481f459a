package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNull;

import io.github.classgraph.ClassGraph;
import io.github.classgraph.ScanResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.intake.JsonSchema;
import no.hendelse.bus.support.Json;
import org.junit.platform.commons.support.ReflectionSupport;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;

/**
 * Keeps a JSON Schema for each version of each topic in a folder that you commit, and fails when a record has changed
 * in a way that would break stored events.
 */
public final class EventSchemas {
    private static final String UPDATE = "hendelse.schemas.update";
    private static final String SUFFIX = ".json";

    private EventSchemas() {}

    /**
     * Checks every topic in a package and below it. With {@code -Dhendelse.schemas.update} it also writes new schemas
     * and harmless changes, but never a breaking one.
     */
    public static void check(Path folder, String packageName) {
        try (ScanResult scan = new ClassGraph()
                .enableClasspath()
                .enableClassInfo()
                .enableAnnotationInfo()
                .ignoreClassVisibility()
                .acceptPackages(packageName)
                .scan()) {
            List<Class<?>> types = scan.getClassesWithAnnotation(EventTopic.class).getNames().stream()
                    .<Class<?>>map(
                            name -> ReflectionSupport.tryToLoadClass(name).getOrThrow(IllegalStateException::new))
                    .toList();
            if (types.isEmpty()) {
                throw new AssertionError("There is no @EventTopic record in " + packageName);
            }
            check(folder, types);
        }
    }

    /** The same for the given records, which must be all that the folder is for. */
    public static void check(Path folder, Collection<Class<?>> eventTypes) {
        check(folder, eventTypes, !System.getProperty(UPDATE, "false").equals("false"));
    }

    static void check(Path folder, Collection<Class<?>> eventTypes, boolean update) {
        List<String> problems = new ArrayList<>();
        Set<Path> expected = new HashSet<>();
        try {
            for (Topic topic : Declarations.catalogOf(eventTypes, Map.of()).topics()) {
                for (int version = 1; version <= topic.version(); version++) {
                    Path file = folder.resolve(topic.name() + ".v" + version + SUFFIX);
                    expected.add(file);
                    compare(topic, version, file, update).ifPresent(problems::add);
                }
            }
            if (Files.isDirectory(folder)) {
                try (Stream<Path> files = Files.list(folder)) {
                    files.filter(file -> file.toString().endsWith(SUFFIX) && !expected.contains(file))
                            .sorted()
                            .forEach(
                                    file -> problems.add(
                                            file
                                                    + " has no record any more, so its stored events would die. If none is left to deliver, delete the file"));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (!problems.isEmpty()) {
            throw new AssertionError(String.join("\n", problems));
        }
    }

    private static Optional<String> compare(Topic topic, int version, Path file, boolean update) throws IOException {
        JsonNode schema = JsonSchema.of(topic, version);
        boolean isCurrent = version == topic.version();
        if (Files.exists(file)) {
            JsonNode committed = Json.MAPPER.readTree(Files.readAllBytes(file));
            List<String> breaks = Compatibility.breaks(committed, schema);
            if (!breaks.isEmpty()) {
                return Optional.of(topic.shape(version).orElseThrow().getName() + " cannot read stored events of "
                        + topic.name() + " version "
                        + version + ": " + String.join("; ", breaks)
                        + (isCurrent
                                ? ". Undo that, or raise the version and add an @Upcasts(from = " + version + ") method"
                                : ". Give the upcaster's record the shape in " + file));
            }
            // An upcaster's record may accept more than was ever stored. The file stays as the version was.
            if (committed.equals(schema) || !isCurrent) {
                return Optional.empty();
            }
        }
        if (!update) {
            return Optional.of(
                    file + " is missing or out of date. Run this test once with -D" + UPDATE + ", and commit the file");
        }
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        Files.writeString(file, Json.MAPPER.writer().with(layout).writeValueAsString(schema) + "\n");
        return Optional.empty();
    }
}
