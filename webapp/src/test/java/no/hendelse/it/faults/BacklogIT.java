package no.hendelse.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import no.hendelse.it.support.Heap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A node with a 512 MB heap takes events while their subscriber is paused, and delivers them when it is resumed. */
@EnabledIfSystemProperty(
        named = "backlog.events",
        matches = "\\d+",
        disabledReason = "it takes minutes; run it with -Pbacklog")
class BacklogIT {
    private static final int SAMPLES = 5;

    @Test
    void aBacklogBuildsUpAndDrainsWithFlatMemory() throws Exception {
        int events = Integer.getInteger("backlog.events");
        try (Cluster cluster = new Cluster(true)) {
            cluster.start(1, 1);
            Checker.findings(cluster);
            cluster.sql("update eventbus.subscribers set paused = true");
            List<Long> megabytes = new ArrayList<>(List.of(liveHeap(cluster)));

            Instant began = Instant.now();
            for (int i = 1; i <= SAMPLES; i++) {
                cluster.sql("update control set pause = 0, burst = " + events / SAMPLES);
                await().atMost(Duration.ofMinutes(5)).until(() -> cluster.sql("select burst from control") <= 0);
                megabytes.add(liveHeap(cluster));
            }
            cluster.sql("update control set pause = 1");
            assertThat(cluster.sql("select count(*) from scenes")).isZero();
            Instant built = Instant.now();
            cluster.sql("update eventbus.subscribers set paused = false");
            for (int i = 1; i <= SAMPLES; i++) {
                long wanted = (long) events * i / SAMPLES;
                await().pollInterval(Duration.ofSeconds(2))
                        .atMost(Duration.ofMinutes(15))
                        .until(() -> cluster.sql("select count(*) from scenes") >= wanted);
                megabytes.add(liveHeap(cluster));
            }

            System.out.printf(
                    "%d events built up in %d s and drained in %d s. Live heap in MB: %s%n",
                    events,
                    Duration.between(began, built).toSeconds(),
                    Duration.between(built, Instant.now()).toSeconds(),
                    megabytes);
            assertThat(cluster.sql("select count(distinct key) from scenes")).isEqualTo(events);
            assertThat(cluster.sql("select count(*) from scenes")).isEqualTo(events);
            assertThat(Collections.max(megabytes) - megabytes.get(0)).isLessThan(30);
        }
    }

    private static long liveHeap(Cluster cluster) throws IOException, InterruptedException {
        return Heap.liveMegabytes(cluster.folder.resolve("node-1"));
    }
}
