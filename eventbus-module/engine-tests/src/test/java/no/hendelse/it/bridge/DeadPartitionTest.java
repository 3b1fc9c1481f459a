package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A Kafka topic with no replicas, over three brokers of which one is killed. */
@EnabledIfSystemProperty(
        named = "crash",
        matches = "true",
        disabledReason = "it takes minutes; run it with -Dcrash=true")
class DeadPartitionTest {
    private static final int DEAD = 0;

    /** So many that those of the dead partition are more than a list. */
    private static final int BACKLOG = 2500;

    /** Kafka takes 9 s to give up on a broker, and a bridge 15 s to give up on its last reader. */
    private static final Duration AFTER_A_KILL = Duration.ofSeconds(45);

    private static final Duration SOON = Duration.ofSeconds(5);

    /** Long enough for the bridges to try the dead partition again, which must not delay the others. */
    private static final Duration WATCHED = Duration.ofSeconds(30);

    private final String place = "partition" + UUID.randomUUID().toString().substring(0, 8);

    private int sent;
    private int liveKeys;

    @Test
    void itHoldsOnlyItsOwnKeysAndTheyFollowInOrderWhenItIsBack() throws Exception {
        try (KafkaCluster cluster = new KafkaCluster()) {
            cluster.startAll();
            cluster.createWithNoCopies(place);
            try (Peer sender = Peer.sender(place, cluster.connections());
                    Peer receiver = Peer.receiver(place, cluster.connections())) {
                sent = Service.KEYS;
                sender.sendUpTo(sent);
                receiver.awaitLastOf(sent);
                Set<String> deadKeys = cluster.keysIn(place, DEAD);
                assertThat(deadKeys).hasSizeBetween(11, Service.KEYS - 1);
                liveKeys = Service.KEYS - deadKeys.size();
                cluster.awaitInSync(place);

                cluster.kill(DEAD);
                Duration backlog = liveKeysArrive("A backlog at the kill", BACKLOG, AFTER_A_KILL, sender, receiver);
                BrokerCluster.patiently().until(() -> cluster.isLeaderless(place, DEAD));
                for (Peer peer : List.of(sender, receiver)) {
                    await().atMost(AFTER_A_KILL)
                            .untilAsserted(() -> assertThat(link(peer)).matches("AWAY: .+"));
                }
                Duration slowest = Duration.ZERO;
                for (Instant end = Instant.now().plus(WATCHED); Instant.now().isBefore(end); ) {
                    Duration took = liveKeysArrive("One more of each key", Service.KEYS, SOON, sender, receiver);
                    slowest = Collections.max(List.of(slowest, took));
                    assertThat(List.of(link(sender), link(receiver))).allMatch(link -> link.startsWith("AWAY"));
                }
                System.out.printf(
                        "The live keys' backlog took %d s, and later events at most %d ms. The export is %s. The import is %s%n",
                        backlog.toSeconds(), slowest.toMillis(), link(sender), link(receiver));

                receiver.close();
                receiver.start();
                liveKeysArrive("To a new receiver", Service.KEYS, AFTER_A_KILL, sender, receiver);
                sender.await("select count(*) = " + (sent / Service.KEYS - 1) * deadKeys.size()
                        + " from eventbus.outbox_deliveries where settled_at is null");

                cluster.start(DEAD);
                receiver.awaitLastOf(sent);
                assertThat(receiver.findings(cluster.scheme(), sent)).isEqualTo(Peer.FLAWLESS);
                assertThat(sender.failedAttempts()).isEmpty();
                for (Peer peer : List.of(sender, receiver)) {
                    await().atMost(AFTER_A_KILL)
                            .untilAsserted(() -> assertThat(link(peer)).startsWith("CONNECTED"));
                }
            }
        }
    }

    /** Returns how long they took. */
    private Duration liveKeysArrive(String what, int more, Duration patience, Peer sender, Peer receiver)
            throws Exception {
        Instant began = Instant.now();
        sent += more;
        sender.sendUpTo(sent);
        int expected = Service.KEYS + (sent / Service.KEYS - 1) * liveKeys;
        await(what)
                .atMost(patience)
                .untilAsserted(() -> assertThat(receiver.query("select count(*) from effects"))
                        .as(
                                "The export has sent %s and is %s. The import is %s",
                                sender.query("select count(settled_at) from eventbus.outbox_deliveries"),
                                link(sender),
                                link(receiver))
                        .isEqualTo(String.valueOf(expected)));
        return Duration.between(began, Instant.now());
    }

    /** The state and the last error that the peer's newest node has reported. */
    private static String link(Peer peer) throws SQLException {
        return peer.query("select state || ': ' || coalesce(error, '') from eventbus.bridge_links order by since desc");
    }
}
