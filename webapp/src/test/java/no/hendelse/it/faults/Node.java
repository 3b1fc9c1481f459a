package no.hendelse.it.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import no.hendelse.it.faults.node.Counted;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.launcher.Ports;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** A Liberty process with the library and the harness's producers and subscribers, started by the launcher. */
final class Node implements AutoCloseable {
    private final Path home;
    private final Path checkout;
    private final Map<String, String> variables;
    private Run run;

    Node(String name, Path checkout, Map<String, String> shared, long seed) throws IOException {
        this.home = Checkout.scratch("faults/" + name);
        this.checkout = checkout;
        this.variables = new HashMap<>(shared);
        variables.put("HENDELSE_HOME", home.toString());
        variables.put("HENDELSE_PORT", String.valueOf(Ports.pick()));
        variables.put("HENDELSE_FAULTS_SEED", String.valueOf(seed));
        start();
    }

    /** A folder that the launcher takes for a checkout, with this WAR in place of the application. */
    static Path checkout() throws IOException {
        Path folder = Checkout.scratch("faults/checkout");
        Path target = Files.createDirectories(folder.resolve("webapp/target"));
        Files.copy(Checkout.ROOT.resolve("server.xml"), folder.resolve("server.xml"));
        Files.createSymbolicLink(target.resolve("liberty"), Checkout.ROOT.resolve("webapp/target/liberty"));
        BusArchive.empty("hendelse", "hendelse.datasource=jdbc/live")
                .addPackage(Counted.class.getPackage())
                .as(ZipExporter.class)
                .exportTo(target.resolve("hendelse.war").toFile());
        return folder;
    }

    void start() throws IOException {
        run = Run.ofAnotherWar(checkout, variables);
    }

    void awaitReady() {
        run.awaitReady();
    }

    long pid() throws IOException {
        return Long.parseLong(Files.readString(home.resolve("liberty.pid")));
    }

    @Override
    public void close() {
        run.close();
    }
}
