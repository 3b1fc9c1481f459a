package no.hendelse.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.faults.node.Effects;
import no.hendelse.it.faults.node.Scene;

/** Faults that are aimed at a handler in the middle of its work, while the producers go on. */
final class Scenes {
    private static final Duration TAKEOVER = Duration.ofSeconds(30);
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Cluster cluster;

    Scenes(Cluster cluster) {
        this.cluster = cluster;
    }

    void aSuspendedNodeIsTakenOverAndChangesNothingWhenItResumes() throws Exception {
        Node first = catchInHandler("suspended");

        Signals.whileSuspended(List.of(first.pid()), () -> awaitEffect("suspended", TAKEOVER));
        Files.delete(trap("suspended"));

        await().atMost(PATIENCE).until(() -> Files.exists(Path.of(trap("suspended") + Scene.LEFT)));
        assertDeliveredOnce("suspended");
    }

    /** The checker then compares the view with what was produced. */
    void aRebuildGoesOnWhenItsNodeIsKilledMidway() throws Exception {
        cluster.sql("update control set trap = $$" + trap("rebuilding") + "$$");
        await().atMost(PATIENCE)
                .until(() -> cluster.sql("select count(*) from effects where subscriber = 'view'") > 100);
        fire("rebuild", Scene.Act.REBUILD);
        Node rebuilding = caught("rebuilding");
        Signals.kill(List.of(rebuilding.pid()));
        await().atMost(PATIENCE)
                .until(() -> cluster.sql("select count(*) from eventbus.runs where state = 'completed'") == 1);
        rebuilding.restart();
        rebuilding.awaitReady();
    }

    void aKilledNodeIsTakenOverBeforeItReturns() throws Exception {
        Node first = catchInHandler("killed");

        Signals.kill(List.of(first.pid()));

        awaitEffect("killed", TAKEOVER);
        assertDeliveredOnce("killed");
        first.restart();
        first.awaitReady();
    }

    void aHandlerThatHaltsTheJvmEndsAsADeadLetterAndItsNeighboursDoNot() throws Exception {
        fire("before", Scene.Act.PASS);
        fire("killer", Scene.Act.HALT);
        fire("after", Scene.Act.PASS);

        await().atMost(PATIENCE).until(() -> {
            for (Node node : cluster.nodes) {
                if (!node.isRunning()) {
                    node.restart();
                }
            }
            return cluster.sql(deliveries("killer") + " and state = 'dead' and last_error like '%stopped 3 times%'")
                    == 1;
        });

        cluster.nodes.forEach(Node::awaitReady);
        awaitEffect("after", PATIENCE);
        assertDeliveredOnce("before");
        assertDeliveredOnce("after");
        assertThat(cluster.sql("select count(*) from eventbus.outbox_deliveries where state = 'dead'"))
                .isEqualTo(1);
        cluster.sql("delete from eventbus.outbox_events where key = 'killer'");
    }

    void connectionsThatFallSilentForGoodAreReplacedAtNoAttempt() throws Exception {
        cluster.toPostgres.cut();
        if (cluster.hasBroker) {
            cluster.toBroker.cut();
        }
        long before = cluster.sql("select max(seq) from eventbus.outbox_events");

        await().atMost(PATIENCE)
                .until(() -> cluster.sql("select count(distinct subscriber) from eventbus.outbox_deliveries"
                                + " where state = 'delivered' and event_seq > " + before)
                        == Effects.SUBSCRIBERS.size());
    }

    private Node catchInHandler(String key) throws Exception {
        fire(key, Scene.Act.WAIT);
        return caught(key);
    }

    private Node caught(String key) throws IOException {
        await().atMost(PATIENCE).until(() -> Files.exists(trap(key)) && Files.size(trap(key)) > 0);
        long pid = Long.parseLong(Files.readString(trap(key)));
        return cluster.nodes.get(cluster.nodes.get(0).pid() == pid ? 0 : 1);
    }

    private Path trap(String key) {
        return cluster.folder.resolve(key);
    }

    private void fire(String key, Scene.Act act) throws SQLException {
        cluster.sql(Rows.unrelayed(
                "values ('%1$s', 'faults.scene', 1, '%1$s', json_build_object('key', '%1$s', 'act', '%2$s', 'trap', $$%3$s$$))"
                        .formatted(key, act, trap(key))));
    }

    private void awaitEffect(String key, Duration patience) {
        await().atMost(patience).until(() -> cluster.sql("select count(*) from scenes where key = '" + key + "'") > 0);
    }

    void assertDeliveredOnce(String key) throws SQLException {
        assertThat(cluster.sql("select count(*) from scenes where key = '" + key + "'"))
                .isEqualTo(1);
        assertThat(cluster.sql(deliveries(key) + " and state = 'delivered' and attempts = 1"))
                .isEqualTo(1);
    }

    private static String deliveries(String key) {
        return "select count(*) from eventbus.outbox_deliveries where ordering_key = '" + key + "'";
    }
}
