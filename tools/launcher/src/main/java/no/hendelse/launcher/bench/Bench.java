package no.hendelse.launcher.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Refusal;

/** What {@code ./run bench} runs. docs/performance.md has the method. */
public final class Bench implements AutoCloseable {
    private static final int ROUNDS = 3;
    private static final int DELIVERIES = 18_000;
    private static final int LEAD_IN_EVENTS = 1000;
    private static final int WARM_UP_EVENTS = 4000;
    private static final int KEYS = 1000;
    private static final int HOT_EVENTS = 2000;
    private static final int HOT_KEYS = 10;
    private static final int STEADY_RATE = 200;
    private static final int STEADY_EVENTS = 800;

    /** A far database is this many times slower, so its runs are that much shorter and calmer. */
    private static final int FAR_SHARE = 4;

    private static final Duration IDLE = Duration.ofSeconds(20);

    /** For each JVM. Paced in between, since the JIT compiler gets next to no time while both cores are busy. */
    private static final List<Integer> WARM_UP_RATES = List.of(0, 300, 0, 300);

    /** Kafka and its clients must be compiled too. After the shorter warm-up, the compilers still take a tenth of the CPU. */
    private static final List<Integer> KAFKA_WARM_UP_RATES = List.of(0, 300, 0, 300, 0, 0, 0, 300, 0, 0, 0, 300);

    /** These only show whether the rate holds. */
    private static final Set<String> RATE_ONLY = Set.of(Lineup.LARGE, Lineup.OLD_SNAPSHOT, Lineup.MANY_TOPICS);

    private final Path home;
    private final Lineup lineup;
    private final Results results = new Results();

    /** With no names, every contestant runs. */
    public Bench(Path checkout, Path home, List<String> names) throws IOException {
        this.home = home;
        Home.delete(home.resolve("bench"));
        this.lineup = new Lineup(checkout, home.resolve("bench"), name -> names.isEmpty() || names.contains(name));
    }

    public void run() throws Exception {
        System.out.println(
                "Starting the contestants. The benchmark needs a quiet machine, and about 50 minutes for all rows.");
        List<Entrant> entrants = new ArrayList<>(lineup.start());
        if (entrants.isEmpty()) {
            throw new Refusal("No contestant has such a name. docs/performance.md lists them.");
        }
        Optional<Entrant> fanOut = takeOut(entrants, FanOut.NAME);
        Optional<Entrant> tenants = takeOut(entrants, Tenants.NAME);
        Optional<Entrant> hop = takeOut(entrants, Hop.NAME);
        Set<ProcessHandle> warm = new HashSet<>();
        for (Entrant entrant : entrants) {
            System.out.println("Warming up " + entrant.name());
            List<Integer> rates = entrant.name().contains("kafka") ? KAFKA_WARM_UP_RATES : WARM_UP_RATES;
            for (int rate : warm.add(entrant.process()) ? rates : List.of(0)) {
                entrant.run(WARM_UP_EVENTS, KEYS, rate, lineup::services);
            }
        }
        lineup.moveFarDatabasesAway();
        lineup.versions().forEach(results::setVersion);
        Random order = new Random(1);
        for (int round = 1; round <= ROUNDS; round++) {
            Collections.shuffle(entrants, order);
            for (Entrant entrant : entrants) {
                measure(entrant, round);
            }
        }
        for (Entrant entrant : entrants) {
            if (entrant.name().equals(Lineup.MANY_TOPICS)) {
                measureIdle(entrant);
            }
        }
        if (fanOut.isPresent()) {
            try (FanOut receivers = new FanOut()) {
                results.add(
                        FanOut.NAME, receivers.run(fanOut.get().server()), "p50Millis", "p99Millis", "addedThreads");
            }
        }
        if (tenants.isPresent()) {
            results.add(
                    Tenants.NAME,
                    Tenants.run(tenants.get()),
                    "deliveriesPerSecond",
                    "p50Millis",
                    "p99Millis",
                    "maxMillis",
                    "ofRateAlone");
        }
        if (hop.isPresent()) {
            results.add(Hop.NAME, Hop.run(hop.get().server(), lineup.startSecondNode()), "p50Millis", "p99Millis");
        }
        Files.writeString(home.resolve("benchmark.json"), results.json());
        System.out.println("\n" + results.table() + "\nThe figures are in " + home.resolve("benchmark.json"));
    }

    /** For a row that has a method of its own. */
    private static Optional<Entrant> takeOut(List<Entrant> entrants, String name) {
        Optional<Entrant> found =
                entrants.stream().filter(entrant -> entrant.name().equals(name)).findAny();
        found.ifPresent(entrants::remove);
        return found;
    }

    private void measure(Entrant entrant, int round) throws SQLException {
        int share = entrant.name().endsWith(Lineup.FAR) ? FAR_SHARE : 1;
        // While a contestant waits for its turn, its pool may close idle connections. The lead-in opens them again.
        int leadInEvents = LEAD_IN_EVENTS / share;
        Map<String, Double> leadIn = entrant.run(leadInEvents, KEYS, 0, lineup::services);
        int deliveriesPerEvent = requireNonNull(leadIn.get("deliveries")).intValue() / leadInEvents;
        Map<String, Double> busy = entrant.run(DELIVERIES / deliveriesPerEvent / share, KEYS, 0, lineup::services);
        System.out.printf(
                Locale.ROOT,
                "Round %d: %s, %.0f deliveries/s%n",
                round,
                entrant.name(),
                busy.get("deliveriesPerSecond"));
        results.add(entrant.name(), busy, "deliveriesPerSecond", "cpuSecondsPer1000", "orderViolations");
        if (!RATE_ONLY.contains(entrant.name())) {
            results.add(
                    entrant.name(),
                    entrant.run(STEADY_EVENTS / share, KEYS, STEADY_RATE / share, lineup::services),
                    "p50Millis",
                    "p99Millis",
                    "producerMillis",
                    "orderViolations");
            Map<String, Double> hot = entrant.run(HOT_EVENTS / share, HOT_KEYS, 0, lineup::services);
            hot.put("hotKeysPerSecond", hot.get("deliveriesPerSecond"));
            results.add(entrant.name(), hot, "hotKeysPerSecond", "orderViolations");
        }
    }

    /** The node alone, since PostgreSQL and the broker serve the other contestants too. */
    private void measureIdle(Entrant entrant) throws InterruptedException {
        Supplier<Duration> used =
                () -> entrant.process().info().totalCpuDuration().orElseThrow();
        Thread.sleep(IDLE.toMillis() / 2);
        Duration before = used.get();
        Thread.sleep(IDLE.toMillis());
        results.add(
                entrant.name(),
                Map.of("idleCpuPercent", 100.0 * used.get().minus(before).toMillis() / IDLE.toMillis()),
                "idleCpuPercent");
    }

    @Override
    public void close() throws Exception {
        lineup.close();
    }
}
