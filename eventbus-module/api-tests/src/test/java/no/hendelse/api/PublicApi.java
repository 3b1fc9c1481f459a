package no.hendelse.api;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The public API, as the library's POM defines it for Javadoc. */
final class PublicApi {
    static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();
    static final Path LIBRARY = CHECKOUT.resolve("eventbus-module");

    private static final String SOURCES = "/src/main/java/";
    private static final List<PathMatcher> INCLUDES = patterns("include");
    private static final List<PathMatcher> EXCLUDES = patterns("exclude");

    private PublicApi() {}

    private static List<PathMatcher> patterns(String element) {
        return Pattern.compile("<" + element + ">(no/hendelse/.+\\.java)<")
                .matcher(read(LIBRARY.resolve("pom.xml")))
                .results()
                .map(match -> FileSystems.getDefault().getPathMatcher("glob:" + match.group(1)))
                .toList();
    }

    /** A nested type is in it if its outermost type is. */
    static boolean has(String className) {
        Path source = Path.of(className.replaceFirst("\\$.*", "").replace('.', '/') + ".java");
        return INCLUDES.stream().anyMatch(pattern -> pattern.matches(source))
                && EXCLUDES.stream().noneMatch(pattern -> pattern.matches(source));
    }

    /** The API's source files in a copy of the library, with those that have no public type. */
    static List<Path> sourcesIn(Path library) throws IOException {
        try (Stream<Path> files = Files.walk(library)) {
            return files.filter(file -> file.toString().matches(".*" + SOURCES + ".*/\\w+\\.java"))
                    .filter(file -> has(className(file)))
                    .toList();
        }
    }

    static String className(Path source) {
        return source.toString().replaceAll(".*" + SOURCES + "|\\.java$", "").replace('/', '.');
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
