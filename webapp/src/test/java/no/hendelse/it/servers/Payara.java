package no.hendelse.it.servers;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.TestServer;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Payara Micro, which runs for as long as its one WAR. */
final class Payara implements OtherServer {
    private static final String DATA_SOURCE = """
            create-jdbc-connection-pool --datasourceclassname=org.postgresql.ds.PGSimpleDataSource --restype=javax.sql.DataSource \
            --isconnectvalidatereq=true --validationmethod=custom-validation \
            --validationclassname=org.glassfish.api.jdbc.validation.JDBC40ConnectionValidation \
            --property=url=${ENV=HENDELSE_%2$s_DB_URL}:user=${ENV=HENDELSE_%2$s_DB_USER}:password=${ENV=HENDELSE_%2$s_DB_PASSWORD} %1$s
            create-jdbc-resource --connectionpoolid=%1$s jdbc/%1$s
            """;

    private final Path jar;
    private final Path folder;
    private final int port;
    private Process process;

    Payara(Path jar, Path folder, int port) throws IOException {
        this.jar = jar;
        this.folder = folder;
        this.port = port;
        Files.writeString(folder.resolve("post-boot.txt"), commands("live", "LIVE") + commands("sandbox", "SANDBOX"));
    }

    private static String commands(String name, String environment) {
        String text = DATA_SOURCE.formatted(name, environment);
        for (Map.Entry<String, String> variable :
                TestServer.settings().variables().entrySet()) {
            text = text.replace(
                    "${ENV=" + variable.getKey() + "}",
                    variable.getValue().replace(":", "\\:").replace("=", "\\="));
        }
        return text;
    }

    @Override
    public void describe(WebArchive war) {
        if (!war.contains("WEB-INF/payara-web.xml")) {
            war.addAsWebInfResource(OtherServer.fromTheDocs("payara-web-app"), "payara-web.xml");
        }
    }

    @Override
    public void deploy(Path war) throws IOException {
        int before = TestServer.readLog().length();
        process = OtherServer.start(
                List.of(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-Xmx768m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-jar",
                        jar.toString(),
                        "--nohazelcast",
                        "--port",
                        String.valueOf(port),
                        "--rootdir",
                        folder.resolve(war.getFileName() + ".root").toString(),
                        "--addlibs",
                        Checkout.driver().toString(),
                        "--postbootcommandfile",
                        "post-boot.txt",
                        "--deploy",
                        war.toString()),
                folder);
        String log = await().atMost(Duration.ofMinutes(3))
                .until(
                        () -> TestServer.readLog().substring(before),
                        text -> text.contains(" ready in ") || !process.isAlive());
        if (log.contains("Exception while") || !log.contains("was successfully deployed")) {
            close();
            throw new IllegalStateException(war.getFileName() + " did not start. The log is " + TestServer.log());
        }
    }

    @Override
    public void undeploy(Path war) {
        close();
    }

    @Override
    public void close() {
        if (process != null) {
            OtherServer.stop(process);
        }
    }
}
