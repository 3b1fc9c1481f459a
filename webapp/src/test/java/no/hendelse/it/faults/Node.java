package no.hendelse.it.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import no.hendelse.it.faults.node.Counted;
import no.hendelse.it.faults.node.Doors;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.it.support.Shell;
import no.hendelse.launcher.Ports;
import no.hendelse.webapp.admission.WholeBody;
import no.hendelse.webapp.login.Caller;
import org.jboss.shrinkwrap.api.asset.StringAsset;

/** A Liberty process with the library and the harness's producers and subscribers, started by the launcher. */
final class Node implements AutoCloseable {
    /** As the booking application does. */
    private static final String READS_BODIES_FIRST = """
            <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
              <filter><filter-name>body</filter-name><filter-class>%s</filter-class></filter>
              <filter-mapping><filter-name>body</filter-name><url-pattern>/*</url-pattern></filter-mapping>
            </web-app>""".formatted(WholeBody.class.getName());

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
                BusArchive.withIntake(
                                "hendelse",
                                "hendelse.datasource=jdbc/live\nhendelse.live.harness.webhook.secret=" + Doors.SECRET)
                        .addPackages(false, Counted.class.getPackage(), WholeBody.class.getPackage())
                        .addClass(Caller.class)
                        .setWebXML(new StringAsset(READS_BODIES_FIRST)),
                "restfulWS");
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

    String url() {
        return "http://127.0.0.1:" + variables.get("HENDELSE_PORT");
    }

    long pid() throws IOException {
        return Long.parseLong(Files.readString(home.resolve("liberty.pid")));
    }

    @Override
    public void close() {
        run.close();
    }
}
