package no.hendelse.it.faults;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import no.hendelse.it.bus.fixture.Queries;
import no.hendelse.it.support.Certificate;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.StallingProxy;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Postgres;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;

/** Nodes, a PostgreSQL and perhaps a broker, each a process of its own. The nodes reach the other two through proxies. */
final class Cluster implements AutoCloseable {
    private static final String TABLES = """
            create table control as select true as producing, 0.2::float as pause, 0 as burst, '' as trap;
            create table counters (key text primary key, n bigint);
            create table produced (key text, n bigint, token uuid primary key);
            create table effects (seq bigserial, subscriber text, key text, n bigint, token uuid, at timestamptz default clock_timestamp());
            create table answered (kind text, token uuid, own boolean);
            create table scenes (key text)""";

    final List<Node> nodes = new ArrayList<>();
    final boolean hasBroker;
    Path folder;
    Postgres postgres;
    DefaultBroker broker;
    StallingProxy toPostgres;
    StallingProxy toBroker;
    Certificate certificate;

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final Settings direct = new Settings(Map.of());
    private final Queries queries = new Queries(() -> Services.connect("LIVE", direct));

    Cluster(boolean hasBroker) {
        this.hasBroker = hasBroker;
    }

    /** The nodes start at the same moment, on a database that none has migrated. */
    void start(int size, long seed) throws Exception {
        folder = Checkout.scratch("faults");
        Services services = keep(Services.start(keep(new Home(folder.resolve("services"))), direct));
        services.artemis().stop();
        postgres = services.postgres();
        postgres.restartWith("track_commit_timestamp=on");
        sql(TABLES);
        certificate = Certificate.create(folder);
        toPostgres = keep(new StallingProxy(direct.require("LIVE_DB_URL")));
        Map<String, String> variables = direct.variables();
        variables.put("HENDELSE_LIVE_DB_URL", toPostgres.url());
        variables.put("HENDELSE_BROKER_URL", hasBroker ? startBroker() : "none");
        Path checkout = Node.checkout();
        for (int i = 1; i <= size; i++) {
            nodes.add(keep(new Node("node-" + i, checkout, variables, seed * 100 + i * 10L)));
        }
        nodes.forEach(Node::awaitReady);
    }

    /** Returns a failover list whose first broker is down for good. */
    private String startBroker() throws Exception {
        broker = new DefaultBroker(folder, certificate);
        broker.start();
        keep(broker);
        toBroker = keep(new StallingProxy(broker.url()));
        return "(tcp://127.0.0.1:" + Ports.pick() + "," + toBroker.url() + ")?"
                + certificate.artemisParameters("trust");
    }

    List<Long> postgresPids() {
        return postgres.processes().map(ProcessHandle::pid).toList();
    }

    void administer(String statement) throws SQLException {
        postgres.runAsSuperuser("postgres", statement);
    }

    /** Runs SQL past the proxy, and returns the number that it selects, if any. */
    long sql(String statement) throws SQLException {
        return queries.column(statement).stream()
                .filter(Objects::nonNull)
                .mapToLong(Long::parseLong)
                .findFirst()
                .orElse(0);
    }

    private <T extends AutoCloseable> T keep(T part) {
        started.push(part);
        return part;
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable part : started) {
            part.close();
        }
    }
}
