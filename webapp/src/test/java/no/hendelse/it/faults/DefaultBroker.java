package no.hendelse.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import no.hendelse.it.support.Certificate;
import no.hendelse.launcher.Ports;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;

/** A process with an Artemis that has none of our settings, so it drops a message after ten deliveries. It speaks only TLS. */
final class DefaultBroker implements AutoCloseable {
    private final Path folder;
    private final Certificate certificate;
    private final String url = "tcp://127.0.0.1:" + Ports.pick();
    private Process process;

    DefaultBroker(Path folder, Certificate certificate) {
        this.folder = folder;
        this.certificate = certificate;
    }

    public static void main(String[] arguments) throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .setJournalType(JournalType.NIO)
                .setSecurityEnabled(false)
                // So that the test does not depend on how full this machine's disk is.
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("tls", arguments[1]);
        configuration.setBrokerInstance(new File(arguments[0]));
        new EmbeddedActiveMQ().setConfiguration(configuration).start();
        System.out.println("ready");
        // Until the test's JVM has gone.
        System.in.transferTo(OutputStream.nullOutputStream());
        System.exit(0);
    }

    void start() throws IOException {
        process = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.util.logging.config.file=" + System.getProperty("java.util.logging.config.file"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DefaultBroker.class.getName(),
                        journal().toString(),
                        url + "?protocols=CORE&" + certificate.artemisParameters("key"))
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("broker.log").toFile()))
                .start();
        assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("ready");
    }

    String url() {
        return url;
    }

    Path journal() {
        return folder.resolve("journal");
    }

    long pid() {
        return process.pid();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
