package no.hendelse.api;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocumentedApiTest {
    private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`]+`");
    private static final Pattern OUR_TYPE = Pattern.compile("no\\.hendelse\\.[a-z.]+[A-Z]\\w*");

    @Test
    void eachTypeIsNamedInTheDocsOrInTheSignatureOfOneThatIs() throws IOException {
        String code = codeInDocs();
        List<Class<?>> types = types();
        Deque<Class<?>> shown = types.stream()
                .filter(type -> Pattern.compile("\\b" + type.getSimpleName() + "\\b")
                        .matcher(code)
                        .find())
                .collect(toCollection(ArrayDeque::new));
        Set<Class<?>> reached = new HashSet<>();
        while (!shown.isEmpty()) {
            Class<?> type = shown.remove();
            if (reached.add(type)) {
                usedBy(type).filter(types::contains).forEach(shown::add);
            }
        }

        assertThat(types).hasSizeGreaterThan(30);
        assertThat(types.stream().filter(type -> !reached.contains(type)))
                .as("Types to show in the docs, to hide, or to exclude in eventbus-module/pom.xml")
                .isEmpty();
    }

    @Test
    void noSignatureHasATypeOfOursThatIsOutsideTheApi() throws IOException {
        assertThat(types().stream()
                        .flatMap(type -> usedBy(type)
                                .filter(used -> !PublicApi.has(used.getName()))
                                .map(used -> type.getName() + " shows " + used.getName())))
                // The library's own queries page with that method, whose Javadoc says that it is not API.
                .isSubsetOf("no.hendelse.bus.operations.Window shows no.hendelse.bus.spi.Sql");
    }

    private static List<Class<?>> types() throws IOException {
        return PublicApi.sourcesIn(PublicApi.LIBRARY).stream()
                .<Class<?>>map(source -> load(PublicApi.className(source)))
                .filter(type -> isVisible(type.getModifiers()))
                .toList();
    }

    private static String codeInDocs() throws IOException {
        try (Stream<Path> pages = Files.walk(PublicApi.CHECKOUT.resolve("docs"))) {
            // That page tells of the internals.
            return pages.filter(page -> page.toString().endsWith(".md") && !page.endsWith("architecture.md"))
                    .flatMap(page -> CODE.matcher(PublicApi.read(page)).results())
                    .map(MatchResult::group)
                    .filter(code -> !code.startsWith("```") || code.startsWith("```java"))
                    .collect(joining("\n"));
        }
    }

    /** The outermost types of ours that the type's signatures name. */
    private static Stream<Class<?>> usedBy(Class<?> type) {
        return signatures(type)
                .flatMap(signature -> OUR_TYPE.matcher(signature).results())
                .map(MatchResult::group)
                .distinct()
                .map(DocumentedApiTest::load);
    }

    private static Stream<String> signatures(Class<?> type) {
        return Stream.of(
                        Stream.of(type.toGenericString(), String.valueOf(type.getGenericSuperclass())),
                        Stream.of(type.getGenericInterfaces()).map(String::valueOf),
                        Stream.of(type.getDeclaredConstructors())
                                .filter(constructor -> isVisible(constructor.getModifiers()))
                                .map(Constructor::toGenericString),
                        Stream.of(type.getDeclaredMethods())
                                .filter(method -> isVisible(method.getModifiers()))
                                .map(Method::toGenericString),
                        Stream.of(type.getDeclaredFields())
                                .filter(field -> isVisible(field.getModifiers()))
                                .map(Field::toGenericString),
                        Stream.of(type.getDeclaredClasses())
                                .filter(nested -> isVisible(nested.getModifiers()))
                                .flatMap(DocumentedApiTest::signatures))
                .flatMap(signatures -> signatures);
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, DocumentedApiTest.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AssertionError("api-tests must depend on the artifact that has " + name, e);
        }
    }
}
