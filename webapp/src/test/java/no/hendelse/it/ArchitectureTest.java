package no.hendelse.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.it.support.Checkout;
import org.junit.jupiter.api.Test;

public class ArchitectureTest {
    private static final List<String> DOMAINS = Stream.of(Checkout.ROOT.toFile().list())
            .filter(folder -> folder.matches("(?!eventbus|catalog|platform).*-module"))
            .map(folder -> folder.replace("-module", ""))
            .toList();
    private static final String[] LIBRARY = {
        "no.hendelse.bus..",
        "no.hendelse.http..",
        "no.hendelse.console..",
        "no.hendelse.webhooks..",
        "no.hendelse.monitoring..",
        "no.hendelse.cloudevents.."
    };
    public static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("test-fixtures"))
            .importPackages("no.hendelse");

    private static void mayUseOnly(String[] packages, String... ours) {
        DescribedPredicate<JavaClass> allowed = JavaClass.Predicates.resideInAnyPackage(packages)
                .or(JavaClass.Predicates.resideInAnyPackage(ours))
                .or(JavaClass.Predicates.resideOutsideOfPackage("no.hendelse.."));
        classes()
                .that()
                .resideInAnyPackage(packages)
                .should()
                .onlyDependOnClassesThat(allowed)
                .check(CODE);
    }

    @Test
    void aDomainModuleKnowsTheLibraryTheCatalogAndThePlatformButNoOtherDomainModule() {
        DOMAINS.forEach(domain -> mayUseOnly(
                new String[] {"no.hendelse." + domain + ".."},
                "no.hendelse.bus..",
                "no.hendelse.http",
                "no.hendelse.webhooks",
                "no.hendelse.catalog",
                "no.hendelse.platform"));
    }

    @Test
    void theLibraryThePlatformAndTheCatalogKnowNoDomainModule() {
        mayUseOnly(LIBRARY);
        mayUseOnly(new String[] {"no.hendelse.platform.."}, LIBRARY);
        mayUseOnly(new String[] {"no.hendelse.catalog.."}, "no.hendelse.bus..");
    }

    @Test
    void onlyTheCoreUsesItsInternalsAndOnlyTheConsoleItsBackEnd() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "no.hendelse.bus",
                        "no.hendelse.bus.internal..",
                        "no.hendelse.bus.operations",
                        "no.hendelse.bus.deadletters",
                        "no.hendelse.bus.bridge.status",
                        "no.hendelse.bus.testkit",
                        "no.hendelse.bus.support",
                        "no.hendelse.bus.spi..",
                        "no.hendelse.console..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("no.hendelse.bus.internal..")
                .check(CODE);
        noClasses()
                .that()
                .resideInAPackage("no.hendelse.console..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("no.hendelse.bus.internal..")
                        .and(JavaClass.Predicates.resideOutsideOfPackage("no.hendelse.bus.internal.admin")))
                .check(CODE);
    }

    @Test
    void noPackagesDependOnEachOtherInACircle() {
        SlicesRuleDefinition.slices()
                .matching("no.hendelse.(**)")
                .should()
                .beFreeOfCycles()
                // The entry point of ./run, which calls the commands in the packages below its own.
                .ignoreDependency(
                        JavaClass.Predicates.equivalentTo(no.hendelse.launcher.Main.class),
                        DescribedPredicate.alwaysTrue())
                .check(CODE);
    }

    @Test
    void onlyTheBrokerPackageKnowsJmsAndNothingKnowsLiberty() {
        noClasses()
                .that()
                .resideOutsideOfPackages("no.hendelse.bus.artemis", "no.hendelse.launcher..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jakarta.jms..", "org.apache.activemq..")
                .check(CODE);
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.ibm..", "io.openliberty..")
                .check(CODE);
    }

    @Test
    void theLibraryShipsNoLoginApplicationOrGlobalProvider() {
        noClasses()
                .that()
                .resideInAnyPackage(LIBRARY)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jakarta.ws.rs.ext..", "jakarta.security..")
                .orShould()
                .beAssignableTo("jakarta.ws.rs.core.Application")
                .check(CODE);
    }

    @Test
    void aDomainModulesSqlNamesNoOtherSchema() throws IOException {
        for (String domain : DOMAINS) {
            String others = Stream.concat(DOMAINS.stream(), Stream.of("eventbus", "platform"))
                    .filter(schema -> !schema.equals(domain))
                    .collect(Collectors.joining("|"));
            try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve(domain + "-module/src/main"))) {
                assertThat(files.filter(Files::isRegularFile))
                        .isNotEmpty()
                        .allSatisfy(file -> assertThat(Files.readString(file))
                                .doesNotContainPattern(
                                        "(?i)\\b(from|join|into|update|references|table|on)\\s+(" + others + ")\\.\\w")
                                .doesNotContainPattern("schema = \"(" + others + ")\""));
            }
        }
    }

    private static Map<String, String> sourcesIn(String folder) throws IOException {
        Map<String, String> sources = new TreeMap<>();
        try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve(folder))) {
            for (Path file : files.filter(path -> path.toString().matches(".*/src/main/java/.*\\.java"))
                    .toList()) {
                sources.merge(file.getFileName().toString(), Files.readString(file), String::concat);
            }
        }
        return sources;
    }

    @Test
    void oneClassWritesTheDeliveries() throws IOException {
        Map<String, String> writers = sourcesIn("eventbus-module");
        writers.values()
                .removeIf(source -> !source.matches("(?s).*(update|into|delete from) eventbus.outbox_deliveries.*"));

        // The other is DeliveryTable's package-private template for a change in steps.
        assertThat(writers.keySet()).containsExactly("BulkChange.java", "DeliveryTable.java");
    }

    @Test
    void theCoreKnowsNoBridgeEndpointOrWebhook() throws IOException {
        assertThat(sourcesIn("eventbus-module/core"))
                .isNotEmpty()
                .allSatisfy((name, source) ->
                        assertThat(source).as(name).doesNotContainPattern("(?i)(?<!is)bridge|endpoint|webhook"));
    }
}
