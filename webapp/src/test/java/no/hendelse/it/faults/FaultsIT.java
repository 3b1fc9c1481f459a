package no.hendelse.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Inflicts aimed and then seeded faults on a busy cluster, and has it checked. The seed fixes the faults, their lengths
 * and the producers' choices, but not how the processes interleave.
 */
@Isolated
@EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it takes minutes; run it with -Dsoak=true")
class FaultsIT {
    private static final int EVENTS = Integer.getInteger("faults.events", 3000);
    /** How many seeded faults there are. With none named, each of the quick kinds comes once. */
    private static final int FAULTS = Integer.getInteger("faults.count", 0);

    /** How long every fourth fault lasts at most. In the long run that is past the handlers' timeout and the broker's TTL. */
    private static final int LONGEST_MILLIS = Integer.getInteger("faults.longest", 3) * 1000;

    /** Warnings and errors in the logs of both nodes. */
    private static final int COMPLAINTS_PER_FAULT = 30;

    @TestFactory
    Stream<DynamicTest> underFaults() {
        return listed("faults.brokers", "artemis")
                .flatMap(broker -> listed("faults.seeds", "1").flatMap(seed -> steps(broker, Long.parseLong(seed))));
    }

    private static Stream<String> listed(String property, String usual) {
        return Stream.of(System.getProperty(property, usual).split(","));
    }

    private static Stream<DynamicTest> steps(String broker, long seed) {
        Cluster cluster = new Cluster(!broker.equals("none"));
        Scenes scenes = new Scenes(cluster);
        return Stream.of(
                dynamicTest("two nodes start together, with the broker " + broker, () -> cluster.start(2, seed)),
                dynamicTest("a suspended node", scenes::aSuspendedNodeIsTakenOverAndChangesNothingWhenItResumes),
                dynamicTest("a killed node", scenes::aKilledNodeIsTakenOverBeforeItReturns),
                dynamicTest("a rebuild", scenes::aRebuildGoesOnWhenItsNodeIsKilledMidway),
                dynamicTest("a halting handler", scenes::aHandlerThatHaltsTheJvmEndsAsADeadLetterAndItsNeighboursDoNot),
                dynamicTest("silent connections", scenes::connectionsThatFallSilentForGoodAreReplacedAtNoAttempt),
                dynamicTest("seeded faults and the check", () -> {
                    try (cluster) {
                        everyCommittedEventTakesEffectOnceInKeyOrder(cluster, seed);
                        // Again, now that the resumed node has long since tried to commit.
                        scenes.assertDeliveredOnce("suspended");
                    }
                }));
    }

    private static void everyCommittedEventTakesEffectOnceInKeyOrder(Cluster cluster, long seed) throws Exception {
        // Not before, since the aimed faults keep nodes down for a minute, and that backlog would only take time.
        cluster.sql("update control set pause = " + (FAULTS > 0 ? 0.01 : 0.05));
        Random random = new Random(seed);
        List<Fault> faults = faultsFor(cluster);
        Collections.shuffle(faults, random);
        Callers callers = new Callers(cluster);
        for (int i = 1; i <= faults.size(); i++) {
            long wanted = Math.max(produced(cluster) + 100, (long) EVENTS * i / faults.size());
            await().atMost(Duration.ofMinutes(3)).until(() -> produced(cluster) >= wanted);
            long millis =
                    i % 4 == 0 ? random.nextLong(LONGEST_MILLIS * 2L / 3, LONGEST_MILLIS) : random.nextLong(300, 2000);
            faults.get(i - 1).inflict(cluster, cluster.nodes.get(random.nextInt(2)), Duration.ofMillis(millis));
        }

        callers.stop();
        Map<String, Long> findings = Checker.findings(cluster);
        long planned = cluster.sql("select count(*) from eventbus.failed_attempts");
        String logs = cluster.nodes.get(0).logs() + cluster.nodes.get(1).logs();
        long complaints = logs.lines()
                .filter(line -> line.matches("\\[.*] \\w{8} \\S+ +[WE] .*"))
                .count();
        System.out.printf(
                "%s, seed %d: %d events, %d of them answered over HTTP, %d seeded faults, %d failed attempts, %d warnings: %s%n",
                cluster.hasBroker ? "Artemis" : "No broker",
                seed,
                produced(cluster),
                cluster.sql("select count(*) from answered"),
                faults.size(),
                planned,
                complaints,
                findings);
        assertThat(findings.values()).as("%s after %s", findings, faults).containsOnly(0L);
        assertThat(planned).isPositive();
        assertThat(cluster.sql("select count(distinct kind) from answered")).isEqualTo(2);
        assertThat(complaints).isBetween(1L, (long) COMPLAINTS_PER_FAULT * faults.size());
        assertThat(logs.contains(cluster.certificate.password()))
                .as("the logs have the broker URL's password")
                .isFalse();
    }

    private static List<Fault> faultsFor(Cluster cluster) {
        List<Fault> kinds = Stream.of(Fault.values())
                .filter(fault -> cluster.hasBroker || !fault.needsBroker())
                // The aimed faults have killed and suspended nodes already, and those take longest.
                .filter(fault -> FAULTS > 0 || (fault != Fault.KILL_NODE && fault != Fault.SUSPEND_NODE))
                .toList();
        return IntStream.range(0, FAULTS > 0 ? FAULTS : kinds.size())
                .mapToObj(i -> kinds.get(i % kinds.size()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static long produced(Cluster cluster) throws SQLException {
        return cluster.sql("select count(*) from produced");
    }
}
