package no.hendelse.it.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.it.support.Tour;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ./run} with nothing but a home and a port. */
class RunIT {
    private final int port = Ports.pick();
    private Path home;

    @BeforeEach
    void newHome() throws IOException {
        home = Checkout.scratch("run with spaces");
    }

    private Map<String, String> variables(Map<String, String> more) {
        Map<String, String> variables =
                new HashMap<>(Map.of("HENDELSE_HOME", home.toString(), "HENDELSE_PORT", String.valueOf(port)));
        variables.putAll(more);
        return variables;
    }

    private Run run(Map<String, String> more, String... arguments) throws IOException {
        return new Run(variables(more), arguments);
    }

    /** For a refusal that comes from the bus, which a small WAR gives in a third of the time. */
    private Run runTheBusAlone(Map<String, String> more) throws IOException {
        return Run.ofAnotherWar(
                Checkout.withWar("run-checkout", BusArchive.empty("hendelse", BusArchive.TWO_ENVIRONMENTS)),
                variables(more));
    }

    private Settings written() throws IOException {
        return new Settings(Home.read(home.resolve("services.env")));
    }

    private Client sandbox() throws IOException {
        return new Client("http://localhost:" + port, written().require("SANDBOX_TOKEN"));
    }

    private String tour() throws IOException, InterruptedException {
        return Tour.take(home, port);
    }

    /** Liberty's and PostgreSQL's. A process that has ended but is not reaped has no command line. */
    private List<ProcessHandle> processes(Run run) throws IOException {
        long postgres = Long.parseLong(
                Files.readAllLines(home.resolve("postgres/data/postmaster.pid")).get(0));
        return Stream.concat(run.children().stream(), ProcessHandle.of(postgres).stream())
                .toList();
    }

    @Test
    @EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
    void theReadmesTourWorksAndItsDataSurvivesAKillIntoTheDemo() throws Exception {
        List<ProcessHandle> processes = new ArrayList<>();
        String ledger;
        // In Turkish, where the capital of i is not I.
        try (Run first = run(Map.of("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR"))
                .awaitReady()) {
            String printed = tour();
            ledger = sandbox().get("/api/ledger/entries").body();
            assertThat(ledger).contains("\"kind\":\"capture\"");
            assertThat(printed.strip()).endsWith(ledger);
            assertThat(first.output())
                    .contains(written().require("ADMIN_PASSWORD"), written().require("LIVE_TOKEN"));
            assertThat(Stream.of("services.env", "secrets.env"))
                    .allSatisfy(file -> assertThat(
                                    PosixFilePermissions.toString(Files.getPosixFilePermissions(home.resolve(file))))
                            .isEqualTo("rw-------"));
            assertThat(run(Map.of()).awaitRefusal()).contains("Another Hendelse is running");
            processes.addAll(processes(first));
            first.kill();
        }
        try (Run second = run(Map.of("HENDELSE_RETRY_SCHEDULE", "10ms,10ms,10ms,10ms,10ms"), "demo")
                .awaitReady()) {
            assertThat(sandbox().get("/api/ledger/entries").body())
                    .startsWith(ledger.substring(0, ledger.lastIndexOf(']')));
            assertThatTheDemoPaysFailsAndDies();
            processes.addAll(processes(second));
        }
        assertThat(processes)
                .hasSizeGreaterThanOrEqualTo(4)
                .allMatch(process -> process.info().commandLine().isEmpty());
    }

    private void assertThatTheDemoPaysFailsAndDies() throws IOException {
        Client sandbox = sandbox();
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThat(sandbox.get("/api/ledger/entries").items()).hasSizeGreaterThan(1);
            assertThat(sandbox.get("/api/invoices").body()).contains("\"state\":\"paid\",\"delivery\":\"delivered\"");
            assertThat(sandbox.get("/api/bus/deliveries?state=dead").items())
                    .anyMatch(dead -> dead.required("attempts").asInt() == 6);
        });
    }

    @Test
    void servicesAreDurableGuardedAndKeepTheirPorts() throws Exception {
        Map<String, String> first;
        try (Run services = run(Map.of(), "services").awaitReady();
                Connection connection = Services.connect("LIVE", written());
                ResultSet durable = connection
                        .createStatement()
                        .executeQuery("select current_setting('fsync') || current_setting('synchronous_commit')")) {
            first = written().variables();
            assertThat(durable.next() && durable.getString(1).equals("onon")).isTrue();
            String live = written().require("LIVE_DB_URL");
            assertThatThrownBy(() -> DriverManager.getConnection(live, "live", "guess"))
                    .hasMessageContaining("password");
            assertThatThrownBy(() -> DriverManager.getConnection(
                            live, "sandbox", written().require("SANDBOX_DB_PASSWORD")))
                    .hasMessageContaining("permission denied");
        }
        try (Run services = run(Map.of(), "services").awaitReady()) {
            assertThat(written().variables()).isEqualTo(first);
        }
    }

    @Test
    void aTakenPortIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
                Run run = run(Map.of())) {
            assertThat(run.awaitRefusal()).contains("Port " + port, "HENDELSE_PORT");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PORT=eighty            | HENDELSE_PORT is 'eighty'
            RETRY_SCHEDULE=1m,soon | HENDELSE_RETRY_SCHEDULE is not valid: 'soon'
            LIVE_DB_POOL_SIZE=0    | HENDELSE_LIVE_DB_POOL_SIZE is '0'
            """)
    void aBadSettingStopsTheStartAndIsNamed(String settings, String message) throws IOException {
        Map<String, String> variables = Stream.of(settings.split(" "))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> "HENDELSE_" + pair[0], pair -> pair[1]));
        try (Run run = runTheBusAlone(variables)) {
            assertThat(run.awaitRefusal()).contains(message).doesNotContain("hush");
        }
        assertThat(home.resolve("postgres/data/postmaster.pid")).doesNotExist();
    }

    @Test
    @EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
    void liveStartsWithoutSandboxWhichFollowsWhenItsDatabaseIsBack() throws Exception {
        Settings live = new Settings(Map.of());
        Settings sandbox = new Settings(Map.of());
        try (Home liveHome = new Home(Checkout.scratch("run-external"));
                Home sandboxHome = new Home(Checkout.scratch("run-sandbox"));
                Services liveServices = Services.start(liveHome, live);
                Services sandboxServices = Services.start(sandboxHome, sandbox)) {
            Stream.of("SANDBOX_DB_URL", "SANDBOX_DB_PASSWORD").forEach(name -> live.put(name, sandbox.require(name)));
            sandboxServices.postgres().stop();
            try (Run run = run(live.variables()).awaitReady()) {
                assertThat(new Client("http://localhost:" + port, live.require("LIVE_TOKEN"))
                                .get("/api/bookings")
                                .status())
                        .isEqualTo(200);
                assertThat(sandbox().get("/api/bookings").status()).isEqualTo(503);
                assertThat(sandbox().get("/health/ready").body())
                        .contains("\"status\":\"UP\"", "\"sandbox-database\":\"DOWN\"");

                sandboxServices.postgres().start();

                await().atMost(Duration.ofMinutes(1))
                        .until(() -> sandbox().get("/api/bookings").status() == 200);
                assertThat(tour()).contains("\"kind\":\"capture\"");
            }
        }
    }

    @Test
    void anExternalDatabaseNeedsItsSecretsGivenAndServesOneEnvironment() throws Exception {
        Settings settings = new Settings(Map.of());
        try (Home other = new Home(Checkout.scratch("run-external"));
                Services services = Services.start(other, settings)) {
            for (String part : List.of("URL", "USER", "PASSWORD")) {
                settings.put("SANDBOX_DB_" + part, settings.require("LIVE_DB_" + part));
            }
            Map<String, String> withoutKey = settings.variables();
            withoutKey.remove("HENDELSE_SECRET_KEY");
            try (Run run = run(withoutKey)) {
                assertThat(run.awaitRefusal()).contains("HENDELSE_SECRET_KEY is not set");
            }
            Map<String, String> wrongLogin = settings.variables();
            wrongLogin.put("HENDELSE_BROKER_PASSWORD", "guess");
            try (Run run = run(wrongLogin)) {
                assertThat(run.awaitRefusal()).contains("HENDELSE_BROKER_PASSWORD");
            }
            try (Run run = runTheBusAlone(settings.variables())) {
                assertThat(run.awaitRefusal()).contains("HENDELSE_SANDBOX_DB_URL", "leads to a live database");
            }
        }
    }
}
