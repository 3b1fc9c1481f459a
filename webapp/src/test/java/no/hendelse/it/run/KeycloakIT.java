package no.hendelse.it.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Certificate;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Settings;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** The login against a real Keycloak, whose group mapper is on its defaults. */
@EnabledIfSystemProperty(
        named = "keycloak",
        matches = ".+",
        disabledReason = "it needs Keycloak; run it with -Pkeycloak")
class KeycloakIT {
    private static final String PAGE = "/platform/event-bus/events?env=sandbox&q=a@example.com";
    private static final String SECRET = UUID.randomUUID().toString();

    private final Settings settings = new Settings(Map.of("HENDELSE_PORT", String.valueOf(Ports.pick())));
    private final int port = Ports.pick();
    private final String issuer = "https://localhost:" + port + "/realms/company";

    private Certificate certificate;

    @Test
    void groupsGiveTheRolesAndAStrangerIsToldWhichCame(@TempDir Path folder) throws Exception {
        certificate = Certificate.create(folder);
        Path home = Checkout.scratch("keycloak");
        settings.put("HOME", home.toString());
        settings.put("OIDC_ISSUER", issuer);
        settings.put("OIDC_CLIENT_ID", "console");
        settings.put("OIDC_CLIENT_SECRET", SECRET);
        Map<String, String> variables = settings.variables();
        variables.put("JVM_ARGS", certificate.trustOptions());
        Process keycloak = startKeycloak(home.resolve("keycloak.log"));
        try (Run run = new Run(variables).awaitReady()) {
            await().atMost(Duration.ofMinutes(3))
                    .ignoreExceptions()
                    .until(() -> Jsoup.connect(issuer)
                                    .sslContext(certificate.context())
                                    .ignoreContentType(true)
                                    .execute()
                                    .statusCode()
                            == 200);

            Document operator = logIn("operator");

            assertThat(operator.expectFirst(".user").text()).isEqualTo("operator");
            assertThat(operator.location()).endsWith(PAGE);
            assertThat(logIn("viewer").select(".user, .role").eachText()).containsExactly("viewer", "viewer");
            assertThat(logIn("stranger").text()).contains("The provider sent these groups: /sales.");
        } finally {
            keycloak.descendants().forEach(ProcessHandle::destroyForcibly);
            keycloak.destroyForcibly().waitFor();
        }
    }

    private Document logIn(String user) throws Exception {
        Browser browser = new Browser(settings.url(), certificate.context());
        Document form = browser.follow(browser.open(PAGE), "#sso");
        return browser.press(form.getElementById("kc-login"), Map.of("username", user, "password", SECRET));
    }

    private Process startKeycloak(Path log) throws IOException {
        Path folder = Path.of(System.getProperty("keycloak"));
        Files.writeString(
                Files.createDirectories(folder.resolve("data/import")).resolve("company-realm.json"), realm());
        ProcessBuilder builder = new ProcessBuilder(
                        "sh",
                        "bin/kc.sh",
                        "start-dev",
                        "--import-realm",
                        "--db=dev-mem",
                        "--http-host=127.0.0.1",
                        "--http-port=" + Ports.pick(),
                        "--https-port=" + port,
                        "--https-key-store-file=" + certificate.store(),
                        "--https-key-store-password=" + certificate.password())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder.start();
    }

    private String realm() {
        Map<String, String> groups =
                Map.of("operator", "hendelse-operator", "viewer", "hendelse-viewer", "stranger", "sales");
        return JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "realm", "company",
                        "enabled", true,
                        "groups",
                                groups.values().stream()
                                        .map(name -> Map.of("name", name))
                                        .toList(),
                        "users",
                                groups.entrySet().stream()
                                        .map(user -> Map.of(
                                                "username",
                                                user.getKey(),
                                                "enabled",
                                                true,
                                                "email",
                                                user.getKey() + "@example.com",
                                                "firstName",
                                                "Test",
                                                "lastName",
                                                "Account",
                                                "groups",
                                                List.of("/" + user.getValue()),
                                                "credentials",
                                                List.of(Map.of("type", "password", "value", SECRET))))
                                        .toList(),
                        "clients",
                                List.of(Map.of(
                                        "clientId",
                                        "console",
                                        "secret",
                                        SECRET,
                                        "redirectUris",
                                        List.of(settings.url() + "/login/sso"),
                                        "protocolMappers",
                                        List.of(Map.of(
                                                "name",
                                                "groups",
                                                "protocol",
                                                "openid-connect",
                                                "protocolMapper",
                                                "oidc-group-membership-mapper",
                                                "config",
                                                Map.of(
                                                        "claim.name",
                                                        "groups",
                                                        "full.path",
                                                        "true",
                                                        "id.token.claim",
                                                        "true")))))));
    }
}
