package no.hendelse.it.servers;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.TestServer;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** WildFly or Payara, set up as docs/library/servers.md says, with the test's databases. */
public interface OtherServer extends AutoCloseable {
    /** Returns once the WAR runs, and throws if it does not start. */
    void deploy(Path war) throws Exception;

    void undeploy(Path war) throws Exception;

    /** Adds what the docs say that a WAR needs there. */
    void describe(WebArchive war);

    @Override
    void close();

    /** The XML in the docs that has this root element, so that it is the docs that are tested. */
    static StringAsset fromTheDocs(String root) {
        return fromTheDocs("servers.md", root);
    }

    static StringAsset fromTheDocs(String page, String root) {
        try {
            return new StringAsset(Pattern.compile("(?s)```xml\n(<" + root + "[ >].*?)```")
                    .matcher(Files.readString(
                            Checkout.ROOT.resolve("docs/library").resolve(page)))
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Process start(List<String> command, Path folder) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(TestServer.log().toFile()));
        builder.environment().putAll(TestServer.settings().variables());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_OPTS", "-Xmx768m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        return builder.start();
    }

    static void stop(Process process) {
        List<ProcessHandle> all = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
        all.forEach(ProcessHandle::destroy);
        await().atMost(Duration.ofMinutes(1)).until(() -> !process.isAlive());
    }
}
