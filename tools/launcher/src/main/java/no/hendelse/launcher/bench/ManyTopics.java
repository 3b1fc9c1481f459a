package no.hendelse.launcher.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import no.hendelse.launcher.Refusal;

/** Brings the benchmark's WAR, with its 6 topics and 9 subscribers, up to 120 and 30. Nothing is fired on the new ones. */
final class ManyTopics {
    private static final int TOPICS = 114;
    private static final int SUBSCRIBERS = 21;

    private ManyTopics() {}

    static Path addTo(Path war, Path folder) throws IOException {
        Path classes = Files.createDirectories(folder.resolve("idle"));
        Path source = Files.writeString(
                folder.resolve("Idle.java"),
                Stream.concat(
                                IntStream.range(0, TOPICS)
                                        .mapToObj(i ->
                                                "@EventTopic(name = \"idle.s%d.t%d\") record T%2$d() implements DomainEvent {}"
                                                        .formatted(i % SUBSCRIBERS, i)),
                                IntStream.range(0, SUBSCRIBERS)
                                        .mapToObj(i ->
                                                "@Subscriber(\"idle-%1$d\") class S%1$d { @Handles(topics = \"idle.s%1$d.*\") void on(DomainEvent event) {} }"
                                                        .formatted(i)))
                        .collect(Collectors.joining("\n", "package idle; import no.hendelse.bus.*;\n", "")));
        String library = war.resolveSibling("../../../../eventbus-module/core/target/classes")
                .toString();
        if (ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                OutputStream.nullOutputStream(),
                                "-cp",
                                library,
                                "-d",
                                classes.toString(),
                                source.toString())
                != 0) {
            throw new Refusal(source + " does not compile.");
        }
        Path copy = Files.copy(war, folder.resolve("many.war"));
        try (FileSystem zip = FileSystems.newFileSystem(copy);
                Stream<Path> files = Files.list(classes.resolve("idle"))) {
            Path target = Files.createDirectories(zip.getPath("WEB-INF/classes/idle"));
            for (Path file : files.toList()) {
                Files.copy(file, target.resolve(file.getFileName().toString()));
            }
        }
        return copy;
    }
}
