package no.hendelse.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import no.hendelse.it.support.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java in the docs is the example's, or compiles. The snippets of one page share a package, and leave out their imports. */
class GuideTest {
    private static final Pattern SNIPPET = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern TYPE = Pattern.compile("(?m)^(?:public |sealed )?(?:class|record|interface) (\\w+)");
    private static final String IMPORTS = """
            import jakarta.enterprise.context.*; import jakarta.enterprise.event.*; import jakarta.inject.*;
            import jakarta.transaction.*; import java.nio.file.*; import java.time.*; import java.util.*;
            import no.hendelse.bus.*; import no.hendelse.bus.testkit.*; import org.junit.jupiter.api.*;
            import org.junit.jupiter.api.extension.*; import no.hendelse.bus.bridge.*; import tools.jackson.databind.JsonNode;
            import no.hendelse.bus.operations.PersonalEvents; import no.hendelse.bus.operations.Operator; import no.hendelse.bus.deadletters.*;
            import jakarta.ejb.Stateless; import jakarta.annotation.security.*;
            """;

    @Test
    void theGuidesSnippetsAreTheExamplesCode() throws IOException {
        StringBuilder code = new StringBuilder();
        try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve("examples/orders/src"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                code.append(Files.readString(file));
            }
        }

        assertThat(SNIPPET.matcher(Files.readString(Checkout.ROOT.resolve("docs/library/guide.md")))
                        .results()
                        .map(match -> match.group(1)))
                .isNotEmpty()
                .allMatch(code.toString()::contains);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "library/subscribers.md",
                "library/erasure.md",
                "library/foreign-messages.md",
                "library/from-jms.md",
                "application/adding-a-module.md"
            })
    void snippetsCompile(String guide, @TempDir Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-d", folder.toString(), "-cp", System.getProperty("java.class.path")));
        List<String> snippets = SNIPPET.matcher(
                        Files.readString(Checkout.ROOT.resolve("docs").resolve(guide)))
                .results()
                .map(match -> match.group(1))
                .toList();
        for (String snippet : snippets) {
            Path file = folder.resolve(
                    TYPE.matcher(snippet).results().findFirst().orElseThrow().group(1) + ".java");
            Files.writeString(file, snippet.startsWith("package ") ? snippet : IMPORTS + snippet);
            arguments.add(file.toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));

        assertThat(snippets).isNotEmpty();
        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }
}
