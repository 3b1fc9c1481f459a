package no.hendelse.launcher.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import no.hendelse.launcher.Artemis;
import no.hendelse.launcher.Distribution;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Kafka;
import no.hendelse.launcher.Liberty;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Postgres;
import no.hendelse.launcher.Refusal;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import org.jspecify.annotations.Nullable;

/** Starts the contestants, each with its own database on one PostgreSQL, and stops them. */
final class Lineup implements AutoCloseable {
    static final String LARGE = "hendelse-1m-events";
    static final String OLD_SNAPSHOT = "hendelse-old-snapshot";
    static final String MANY_TOPICS = "hendelse-120-topics";

    /** The end of the name of a row whose database is 1 ms away, and takes 1 ms to commit. */
    static final String FAR = "-far";

    private static final String KAFKA = "hendelse-kafka";
    private static final String FROM_KAFKA = "hendelse-kafka-import";
    /** The server that has no broker. */
    private static final String ALONE = "alone";

    /**
     * @param threads its best on two cores
     * @param jar the start of the name of its library's jar, whose end is the version
     * @param tables what to empty after a run
     */
    private record Peer(String name, int threads, String jar, String tables) {}

    private static final List<Peer> PEERS = List.of(
            new Peer("axon", 1, "axon-messaging", "domainevententry"),
            new Peer("axon-batched", 1, "axon-messaging", "domainevententry"),
            new Peer("axon-lists", 1, "axon-messaging", "domainevententry"),
            new Peer("axon" + FAR, 1, "axon-messaging", "domainevententry"),
            new Peer("axon-batched" + FAR, 1, "axon-messaging", "domainevententry"),
            new Peer("axon-lists" + FAR, 1, "axon-messaging", "domainevententry"),
            new Peer("gruelbox", 4, "transactionoutbox-core", "txno_outbox"),
            new Peer("gruelbox" + FAR, 16, "transactionoutbox-core", "txno_outbox"),
            new Peer("modulith", 8, "spring-modulith-events-core", "event_publication"),
            new Peer("modulith" + FAR, 16, "spring-modulith-events-core", "event_publication"),
            new Peer("modulith-kafka", 8, "spring-modulith-events-core", "event_publication"),
            new Peer("modulith-kafka-serial", 8, "spring-modulith-events-core", "event_publication"),
            new Peer("no-bus", 12, "HikariCP", "orders"));

    private static final String EMPTY_OUTBOX =
            "truncate eventbus.outbox_events, eventbus.unrelayed, eventbus.event_log, eventbus.outbox_deliveries, eventbus.deduplication_keys cascade";

    private static final String SETTLED = """
            insert into eventbus.outbox_events (id, topic, version, key, correlation_id, payload, is_job)
            select id, 'order.defaults', 1, 'key-' || n % 1000, id, repeat('x', 300), false
            from generate_series(1, 1000000) n, lateral (select 'evt_sandbox_' || lpad(n::text, 32, '0') as id) named;
            insert into eventbus.event_log select nextval('eventbus.positions'), seq from eventbus.outbox_events;
            insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, state, generation, attempts, settled_at)
            select position, name, seq, topic, key, 'delivered', 1, 1, now()
            from eventbus.event_log join eventbus.outbox_events on seq = event_seq, unnest('{defaults-a,defaults-b,defaults-c}'::text[]) name""";

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final Settings settings = new Settings(Map.of());
    private final Path checkout;
    private final Path folder;
    private final Predicate<String> wanted;
    private final List<Entrant> entrants = new ArrayList<>();
    private final Map<String, Settings> servers = new HashMap<>();
    private final Map<String, String> versions = new HashMap<>();
    private @Nullable Postgres postgres;
    private @Nullable Distance distance;
    private Optional<Kafka> kafka = Optional.empty();

    Lineup(Path checkout, Path folder, Predicate<String> wanted) {
        this.checkout = checkout;
        this.folder = folder;
        this.wanted = wanted;
    }

    List<Entrant> start() throws Exception {
        Home home = keep(new Home(folder.resolve("services")));
        Artemis.logTo(home);
        postgres = keep(Services.start(home, settings)).postgres();
        postgres.restartWith(
                "shared_buffers=1GB", "max_wal_size=4GB", "checkpoint_timeout=30min", "max_connections=700");
        distance = keep(new Distance(postgres.port()));
        startHendelse(
                "few",
                war(),
                Map.of(
                        "hendelse",
                        "live/single",
                        "hendelse-batched",
                        "live/batched",
                        "hendelse-lists",
                        "live/lists",
                        "no-bus-liberty",
                        "live/no-bus",
                        "hendelse-defaults",
                        "live/defaults",
                        FanOut.NAME,
                        "live/single",
                        LARGE,
                        "sandbox/single"));
        startHendelse(
                ALONE,
                war(),
                Map.of(
                        "hendelse-no-broker",
                        "live/defaults",
                        Hop.NAME,
                        "live/defaults",
                        OLD_SNAPSHOT,
                        "sandbox/defaults"));
        startHendelse(
                "away" + FAR,
                war(),
                Map.of(
                        "hendelse-defaults" + FAR,
                        "live/defaults",
                        "hendelse-batched" + FAR,
                        "live/batched",
                        "hendelse-lists" + FAR,
                        "live/lists"));
        if (Stream.of(KAFKA, FROM_KAFKA, "modulith-kafka", "modulith-kafka-serial")
                .anyMatch(wanted)) {
            kafka = Optional.of(keep(Kafka.ofCheckout(checkout, folder.resolve("kafka"), Ports.pick()))
                    .start(List.of("orders", "incoming")));
            startHendelse("bridge", war(), Map.of(KAFKA, "live/exported", FROM_KAFKA, "live/imported"));
        }
        // On a server of its own, since no other row's database has tenants.
        startHendelse("tenants", war(), Map.of(Tenants.NAME, "live/single"));
        if (wanted.test(MANY_TOPICS)) {
            startHendelse("many", ManyTopics.addTo(war(), folder), Map.of(MANY_TOPICS, "live/single"));
        }
        for (Peer peer : PEERS) {
            if (wanted.test(peer.name())) {
                startPeer(peer);
            }
        }
        postgres.checkpoint();
        entrants.sort(Comparator.comparing(Entrant::name));
        return entrants;
    }

    /** PostgreSQL's processes, this one, which has Artemis, and Kafka's. */
    Stream<ProcessHandle> services() {
        return Stream.of(
                        Stream.of(ProcessHandle.current()),
                        requireNonNull(postgres).processes(),
                        kafka.map(Kafka::process).stream())
                .flatMap(some -> some);
    }

    /** Call it when the contestants are warm. */
    void moveFarDatabasesAway() {
        requireNonNull(distance).begin();
    }

    /** By row, the peer's library and its version. */
    Map<String, String> versions() {
        return versions;
    }

    private void startHendelse(String server, Path war, Map<String, String> rows) throws Exception {
        if (rows.keySet().stream().noneMatch(wanted)) {
            return;
        }
        Settings own = new Settings(settings.variables());
        own.put("PORT", String.valueOf(Ports.pick()));
        own.put("SANDBOX_DB_POOL_SIZE", "30");
        own.put("ENDPOINT_ALLOWED_NETWORKS", "127.0.0.1");
        database(server + "_live", "LIVE", own);
        database(server + "_sandbox", "SANDBOX", own);
        if (server.equals(ALONE)) {
            own.put("BROKER_URL", "none");
        }
        if (rows.containsKey(KAFKA)) {
            String address = kafka.orElseThrow().address();
            own.put("BROKER_URL", "none");
            own.put("BENCH_KAFKA", address);
            own.put("LIVE_BRIDGES", "kafka");
            Map.of(
                            "URL",
                            "kafka://" + address,
                            "EXPORT",
                            "order.exported",
                            "EXPORT_TO",
                            "orders",
                            "IMPORT",
                            "order.batched",
                            "IMPORT_FROM",
                            "incoming")
                    .forEach((name, value) -> own.put("LIVE_BRIDGE_KAFKA_" + name, value));
        }
        servers.put(server, own);
        Liberty liberty = startNode(server, war, own);
        for (Map.Entry<String, String> row : rows.entrySet()) {
            if (wanted.test(row.getKey())) {
                boolean keepsRows = row.getValue().startsWith("sandbox");
                Entrant.Database database = new Entrant.Database(keepsRows ? "SANDBOX" : "LIVE", own);
                if (row.getKey().equals(LARGE)) {
                    database.run(SETTLED);
                    database.run("vacuum analyze");
                } else if (row.getKey().equals(OLD_SNAPSHOT)) {
                    keep(keep(Services.connect("SANDBOX", own)).createStatement())
                            .execute("begin isolation level repeatable read; select 1");
                }
                entrants.add(new Entrant(
                        row.getKey(),
                        own.url() + "/run/" + row.getValue(),
                        liberty.process(),
                        database,
                        keepsRows ? "select" : EMPTY_OUTBOX));
            }
        }
    }

    /** Starts another node beside the one that has no broker, and returns its URL. */
    String startSecondNode() throws Exception {
        Settings own = new Settings(requireNonNull(servers.get(ALONE)).variables());
        own.put("PORT", String.valueOf(Ports.pick()));
        startNode("second", war(), own);
        return own.url();
    }

    private Liberty startNode(String name, Path war, Settings own) throws Exception {
        Liberty liberty = keep(
                new Liberty(Distribution.ofCheckout(checkout).with(war), keep(new Home(folder.resolve(name))), own));
        liberty.awaitReady();
        return liberty;
    }

    private Path war() {
        return checkout.resolve("tools/bench/hendelse/target/bench.war");
    }

    private void startPeer(Peer peer) throws Exception {
        String name = peer.name();
        try (Stream<Path> jars = Files.list(checkout.resolve("tools/bench/peers/target/lib"))) {
            jars.map(jar -> jar.getFileName().toString())
                    .filter(jar -> jar.matches(peer.jar() + "-\\d.*"))
                    .forEach(jar -> versions.put(name, jar.replaceFirst("-(\\d.*)\\.jar", " $1")));
        }
        Settings own = new Settings(Map.of());
        database(name, "BENCH", own);
        Entrant.Database database = new Entrant.Database("BENCH", own);
        // In their favour. A plan made while their table was empty would at times cut their rate to a third.
        database.run("alter role current_user set enable_seqscan = off");
        kafka.ifPresent(started -> own.put("BENCH_KAFKA", started.address()));
        int port = Ports.pick();
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(Liberty.JVM_OPTIONS);
        command.addAll(List.of(
                "-jar",
                checkout.resolve("tools/bench/peers/target/peers.jar").toString(),
                name.replace(FAR, ""),
                String.valueOf(peer.threads()),
                String.valueOf(port)));
        Path log = folder.resolve(name + ".log");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
        builder.environment().putAll(own.variables());
        Process process = builder.start();
        keep(process::destroy);
        if (process.inputReader(UTF_8).lines().noneMatch("ready"::equals)) {
            throw new Refusal(name + " did not start. Its log is " + log);
        }
        entrants.add(new Entrant(
                name, "http://127.0.0.1:" + port, process.toHandle(), database, "truncate " + peer.tables()));
    }

    private void database(String name, String as, Settings into) throws IOException, SQLException {
        String plain = name.replace('-', '_');
        Postgres server = requireNonNull(postgres);
        server.provide(plain, as, into);
        if (name.contains(FAR)) {
            server.runAsSuperuser(
                    plain,
                    "alter database %1$s set commit_delay = 1000; alter database %1$s set commit_siblings = 0"
                            .formatted(plain));
            into.put(
                    as + "_DB_URL",
                    into.require(as + "_DB_URL")
                            .replace(
                                    ":" + server.port(),
                                    ":" + requireNonNull(distance).port()));
        }
    }

    private <T extends AutoCloseable> T keep(T part) {
        synchronized (started) {
            started.push(part);
        }
        return part;
    }

    @Override
    public void close() throws Exception {
        synchronized (started) {
            while (!started.isEmpty()) {
                started.pop().close();
            }
        }
    }
}
