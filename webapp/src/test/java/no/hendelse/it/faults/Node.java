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
import no.hendelse.it.support.Shell;
import no.hendelse.launcher.Ports;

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
        variables.put("com.ibm.ws.logging.max.files", "100");
        start();
    }

    static Path checkout() throws IOException {
        return Checkout.withWar(
                "faults/checkout",
                BusArchive.empty("hendelse", "hendelse.datasource=jdbc/live").addPackage(Counted.class.getPackage()));
    }

    void restart() throws IOException {
        close();
        start();
    }

    /** True while it starts, too. The launcher ends when its server does. */
    boolean isRunning() {
        return Signals.isAlive(run.pid());
    }

    /** Those of all its starts. */
    String logs() throws IOException, InterruptedException {
        return Shell.run(
                "cat \"$LOGS\"/messages*.log",
                Map.of("LOGS", home.resolve("logs").toString()));
    }

    private void start() throws IOException {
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
