package no.hendelse.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiMethod;
import japicmp.model.JApiParameter;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javassist.bytecode.AnnotationDefaultAttribute;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gives japicmp the library as a whole, so that a type that moves to another artifact is no break. */
class LastReleaseTest {
    private static final String COMMIT = System.getProperty("last.release");
    private static final List<String> DEPENDENCIES = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.startsWith(PublicApi.LIBRARY.toString()) && !entry.contains("/no/hendelse/"))
            .toList();

    @TempDir
    Path folder;

    @Test
    void theApiBreaksOnlyWhereThatIsAccepted() throws Exception {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        Path before = compile(lastRelease(), "before");
        Path after = compile(PublicApi.LIBRARY, "after");
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(classPathWith(before));
        options.setNewClassPath(classPathWith(after));

        List<JApiClass> released = new JarArchiveComparator(options)
                        .compare(
                                new JApiCmpArchive(before.toFile(), COMMIT), new JApiCmpArchive(after.toFile(), "HEAD"))
                        .stream()
                        .filter(type -> PublicApi.has(type.getFullyQualifiedName()))
                        .filter(type -> type.getChangeStatus() != JApiChangeStatus.NEW)
                        .toList();

        List<String> accepted = Files.readAllLines(Path.of("accepted-breaks.txt"));
        assertThat(released).hasSizeGreaterThan(30);
        assertThat(released.stream()
                        .flatMap(LastReleaseTest::breaks)
                        .filter(found -> !accepted.contains(found))
                        .collect(joining("\n")))
                .as("Breaks to undo, or to name in CHANGELOG.md and accepted-breaks.txt")
                .isEmpty();
    }

    private static Stream<String> breaks(JApiClass type) {
        String name = type.getFullyQualifiedName();
        if (type.getChangeStatus() == JApiChangeStatus.REMOVED) {
            return Stream.of(name + " CLASS_REMOVED");
        }
        return Stream.of(
                        breaks(name, type),
                        breaks(name, type.getSuperclass()),
                        type.getInterfaces().stream().flatMap(parent -> breaks(name, parent)),
                        type.getFields().stream().flatMap(field -> breaks(name + "#" + field.getName(), field)),
                        type.getConstructors().stream()
                                .flatMap(constructor -> breaks(name + parameters(constructor), constructor)),
                        type.getMethods().stream()
                                .flatMap(method -> breaks(name + "#" + method.getName() + parameters(method), method)
                                        .filter(found -> !isNewAttributeWithDefault(method))))
                .flatMap(breaks -> breaks);
    }

    private static Stream<String> breaks(String name, JApiCompatibility element) {
        return element.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .map(change -> name + " " + change.getType());
    }

    private static String parameters(JApiBehavior behavior) {
        return behavior.getParameters().stream()
                .map(JApiParameter::getType)
                .map(type -> type.substring(type.lastIndexOf('.') + 1))
                .collect(joining(", ", "(", ")"));
    }

    /** To japicmp, an annotation's attribute is an abstract method. */
    private static boolean isNewAttributeWithDefault(JApiMethod method) {
        return method.getChangeStatus() == JApiChangeStatus.NEW
                && method.getNewMethod().orElseThrow().getMethodInfo().getAttribute(AnnotationDefaultAttribute.tag)
                        != null;
    }

    private Path lastRelease() throws Exception {
        Path archive = folder.resolve("release.tar");
        execute(
                "The last release, commit " + COMMIT + ", must be in this clone. Try git fetch --unshallow.",
                "git",
                "archive",
                "--output=" + archive,
                COMMIT,
                "eventbus-module");
        execute("Unpacking the last release", "tar", "-xf", archive.toString(), "-C", folder.toString());
        return folder.resolve("eventbus-module");
    }

    /** With javac alone, which takes seconds where that commit's own build takes a minute. */
    private Path compile(Path library, String name) throws IOException {
        Path classes = folder.resolve(name);
        Path jar = folder.resolve(name + ".jar");
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "--release", "17"));
        arguments.addAll(List.of("-d", classes.toString(), "-cp", String.join(File.pathSeparator, DEPENDENCIES)));
        try (Stream<Path> modules = Files.list(library)) {
            arguments.add("-sourcepath");
            arguments.add(modules.map(module -> module + "/src/main/java").collect(joining(File.pathSeparator)));
        }
        PublicApi.sourcesIn(library).forEach(source -> arguments.add(source.toString()));
        runTool("javac", arguments);
        runTool("jar", List.of("-cf", jar.toString(), "-C", classes.toString(), "."));
        return jar;
    }

    private static List<String> classPathWith(Path jar) {
        return Stream.concat(Stream.of(jar.toString()), DEPENDENCIES.stream()).toList();
    }

    private static void runTool(String name, List<String> arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int status = ToolProvider.findFirst(name).orElseThrow().run(writer, writer, arguments.toArray(String[]::new));
        assertThat(status).as("%s: %s", name, output).isZero();
    }

    private static void execute(String description, String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(PublicApi.CHECKOUT.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s%n%s", description, output).isZero();
    }
}
