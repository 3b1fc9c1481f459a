package no.hendelse.it.faults;

import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import no.hendelse.it.faults.node.Effects;

/** Judges a run by the business tables that its producers and subscribers wrote. */
final class Checker {
    /** Longer than an external handler's lease, which is what a crash in the middle of one costs. */
    private static final Duration STANDSTILL = Duration.ofSeconds(60);

    private static final String LOST = """
            select count(*) from produced p cross join unnest('{%s}'::text[]) name
            left join effects e on e.token = p.token and e.subscriber = name
            where e.token is null""".formatted(String.join(",", Effects.SUBSCRIBERS));

    private static final Map<String, String> CHECKS = Map.of(
            "lost",
            LOST,
            "answered and not stored",
            "select count(*) from answered a where not exists (select from produced p where p.token = a.token)",
            "answers to another request",
            "select count(*) from answered where not own",
            "doubled",
            "select count(*) - count(distinct (subscriber, token)) from effects",
            "rolled back",
            "select count(*) from effects e where not exists (select from produced p where p.token = e.token)",
            "out of key order",
            """
            select count(*)
            from (select n < lag(n) over (partition by subscriber, key order by seq) as behind from effects) e
            where behind""",
            // A row that was written before the commit of the transaction that wrote the row before it.
            "side by side",
            """
            select count(*)
            from (select xmin <> lag(xmin) over earlier and at < lag(pg_xact_commit_timestamp(xmin)) over earlier as overlaps
                  from effects where subscriber = 'serial' window earlier as (order by seq)) e
            where e.overlaps""",
            "dead",
            "select count(*) from eventbus.outbox_deliveries where state = 'dead'",
            "attempts used by outages",
            "select count(*) from eventbus.failed_attempts where subscriber <> 'scenes' and error not like '%"
                    + Effects.PLANNED + "'");

    private Checker() {}

    /** How many of each kind of fault there are, once the producers have stopped and the work is done. */
    static Map<String, Long> findings(Cluster cluster) throws SQLException {
        cluster.sql("update control set producing = false, pause = 1");
        awaitStandstill(cluster);
        Map<String, Long> findings = new TreeMap<>();
        for (Map.Entry<String, String> check : CHECKS.entrySet()) {
            findings.put(check.getKey(), cluster.sql(check.getValue()));
        }
        return findings;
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
