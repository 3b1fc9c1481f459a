package no.hendelse.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import no.hendelse.it.faults.node.Effects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Inflicts seeded faults on a busy cluster, and then judges by the business tables. The seed fixes the faults, their
 * lengths and the producers' choices, but not how the processes interleave.
 */
class FaultsIT {
    private static final int EVENTS = Integer.getInteger("faults.events", 3000);
    private static final int ROUNDS = Integer.getInteger("faults.rounds", 1);

    /** Longer than an external handler's lease, which is what a crash in the middle of one costs. */
    private static final Duration STANDSTILL = Duration.ofSeconds(60);

    private static final String TABLES = """
            create table control as select true as producing, 0.03::float as pause;
            create table counters (key text primary key, n bigint);
            create table produced (key text, n bigint, token uuid primary key);
            create table effects (seq bigserial, subscriber text, key text, n bigint, token uuid)""";

    private static final String LOST = """
            select count(*) from produced p, unnest('{%s}'::text[]) name
            where not exists (select from effects e where e.token = p.token and e.subscriber = name)""".formatted(String.join(",", Effects.SUBSCRIBERS));

    private static final Map<String, String> CHECKS = new TreeMap<>(Map.of(
            "lost", LOST,
            "doubled", "select count(*) - count(distinct (subscriber, token)) from effects",
            "rolled back",
                    "select count(*) from effects e where not exists (select from produced p where p.token = e.token)",
            "out of key order", """
                    select count(*) from (select n < lag(n) over (partition by subscriber, key order by seq) as behind from effects) e
                    where behind""",
            "dead", "select count(*) from eventbus.outbox_deliveries where state = 'dead'",
            "attempts used by outages",
                    "select count(*) from eventbus.failed_attempts where error not like '%" + Effects.PLANNED + "'"));

    static Stream<Long> seeds() {
        return Stream.of(System.getProperty("faults.seeds", "1").split(",")).map(Long::valueOf);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyCommittedEventTakesEffectOnceInKeyOrder(long seed) throws Exception {
        Random random = new Random(seed);
        List<Cluster.Fault> faults =
                new ArrayList<>(Collections.nCopies(ROUNDS, List.of(Cluster.Fault.values())).stream()
                        .flatMap(List::stream)
                        .toList());
        Collections.shuffle(faults, random);
        try (Cluster cluster = new Cluster()) {
            cluster.start(seed, TABLES);
            for (int i = 1; i <= faults.size(); i++) {
                awaitProduced(
                        cluster,
                        Math.max(
                                cluster.sql("select count(*) from produced") + 100, (long) EVENTS * i / faults.size()));
                cluster.inflict(faults.get(i - 1), random);
            }
            cluster.sql("update control set producing = false, pause = 1");
            awaitStandstill(cluster);

            Map<String, Long> findings = new TreeMap<>();
            for (Map.Entry<String, String> check : CHECKS.entrySet()) {
                findings.put(check.getKey(), cluster.sql(check.getValue()));
            }
            long planned = cluster.sql("select count(*) from eventbus.failed_attempts");
            System.out.printf(
                    "Seed %d: %d events, %d faults, %d failed attempts: %s%n",
                    seed, cluster.sql("select count(*) from produced"), faults.size(), planned, findings);
            assertThat(findings.values()).as("%s after %s", findings, faults).containsOnly(0L);
            assertThat(planned).isPositive();
        }
    }

    private static void awaitProduced(Cluster cluster, long count) {
        await().atMost(Duration.ofMinutes(3)).until(() -> cluster.sql("select count(*) from produced") >= count);
    }

    /** Until nothing is left to do, or nothing has moved for so long that the checks should say what is missing. */
    private static void awaitStandstill(Cluster cluster) {
        AtomicLong lastCount = new AtomicLong(-1);
        AtomicReference<Instant> lastMove = new AtomicReference<>(Instant.now());
        await().pollInterval(Duration.ofSeconds(2))
                .atMost(Duration.ofMinutes(20))
                .until(() -> {
                    long count = cluster.sql("select count(*) from effects");
                    if (lastCount.getAndSet(count) != count) {
                        lastMove.set(Instant.now());
                        return false;
                    }
                    return cluster.sql(LOST) == 0
                            || Instant.now().isAfter(lastMove.get().plus(STANDSTILL));
                });
    }
}
