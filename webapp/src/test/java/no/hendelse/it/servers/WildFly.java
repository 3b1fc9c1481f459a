package no.hendelse.it.servers;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.it.support.Checkout;
import no.hendelse.launcher.Ports;
import org.apache.commons.io.FileUtils;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** One server for all tests, which takes WARs from its deployments folder. */
final class WildFly implements OtherServer {
    /** Only sandbox gets the validation that the docs ask for, so that live shows any dead connection that the bus leaves in a pool. */
    private static final String DATA_SOURCE = """
            <datasource jndi-name="java:/jdbc/%1$s" pool-name="%1$s">
              <connection-url>${env.HENDELSE_%2$s_DB_URL}</connection-url>
              <driver>postgresql.jar</driver>
              <pool><max-pool-size>30</max-pool-size></pool>
              <security user-name="${env.HENDELSE_%2$s_DB_USER}" password="${env.HENDELSE_%2$s_DB_PASSWORD}"/>
              %3$s
            </datasource>
            """;

    private final Path deployments;
    private final Process process;

    WildFly(Path home, Path base, int port) throws IOException {
        FileUtils.copyDirectory(home.resolve("standalone").toFile(), base.toFile());
        deployments = base.resolve("deployments");
        Files.copy(Checkout.driver().toPath(), deployments.resolve("postgresql.jar"));
        Path configuration = base.resolve("configuration/standalone.xml");
        Files.writeString(
                configuration,
                Files.readString(configuration)
                        .replace(
                                "<datasources>",
                                "<datasources>" + DATA_SOURCE.formatted("live", "LIVE", "")
                                        + DATA_SOURCE.formatted(
                                                "sandbox",
                                                "SANDBOX",
                                                OtherServer.fromTheDocs("validation")
                                                        .getSource()))
                        .replace("scan-interval=\"5000\"", "scan-interval=\"200\"")
                        .replaceFirst(
                                "(?s)(domain:undertow.*security-domain=\"ApplicationDomain\")",
                                "$1 integrated-jaspi=\"false\""));
        process = OtherServer.start(
                List.of(
                        "sh",
                        home.resolve("bin/standalone.sh").toString(),
                        "-Djboss.server.base.dir=" + base,
                        "-Djboss.http.port=" + port,
                        "-Djboss.https.port=" + Ports.pick(),
                        "-Djboss.management.http.port=" + Ports.pick()),
                base);
        awaitMark("postgresql.jar", "deployed");
    }

    @Override
    public void describe(WebArchive war) {
        war.addAsWebInfResource(
                OtherServer.fromTheDocs("jboss-deployment-structure"), "jboss-deployment-structure.xml");
        war.setWebXML(OtherServer.fromTheDocs("web-app"));
    }

    @Override
    public void deploy(Path war) throws IOException {
        Files.move(war, deployments.resolve(war.getFileName()));
        if (awaitMark(war.getFileName().toString(), "deployed", "failed").equals("failed")) {
            throw new IllegalStateException(Files.readString(deployments.resolve(war.getFileName() + ".failed")));
        }
    }

    @Override
    public void undeploy(Path war) throws IOException {
        boolean running = Files.exists(deployments.resolve(war.getFileName() + ".deployed"));
        Files.deleteIfExists(deployments.resolve(war.getFileName()));
        if (running) {
            awaitMark(war.getFileName().toString(), "undeployed");
        }
    }

    private String awaitMark(String file, String... marks) {
        return await().atMost(Duration.ofMinutes(3))
                .failFast(() -> !process.isAlive())
                .until(
                        () -> Stream.of(marks)
                                .filter(mark -> Files.exists(deployments.resolve(file + "." + mark)))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    @Override
    public void close() {
        OtherServer.stop(process);
    }
}
