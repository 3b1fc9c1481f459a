package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Sends 10,000 events over a cluster, from one service's transactions to another's handler. Each server is killed in its turn
 * with messages in flight, so whichever led the writes, the reads or the cluster is among them. {@code -Dbridge.early=export}
 * makes it fail.
 */
@EnabledIfSystemProperty(
        named = "crash",
        matches = "true",
        disabledReason = "it takes minutes; run it with -Dcrash=true")
class FailoverTest {
    private static final int AT_FIRST = 1000;
    private static final int IN_ROUND = 3000;
    private static final int EVENTS = AT_FIRST + BrokerCluster.SIZE * IN_ROUND;

    private final String place = "failover" + UUID.randomUUID().toString().substring(0, 8);

    @Test
    void overKafka() throws Exception {
        try (BrokerCluster cluster = new KafkaCluster()) {
            nothingIsLostDoubledOrOutOfOrder(cluster);
        }
    }

    @Test
    @EnabledIfSystemProperty(
            named = "brokers",
            matches = "true",
            disabledReason = "it needs NATS; run it with -Pbrokers")
    void overNats() throws Exception {
        try (BrokerCluster cluster = new NatsCluster()) {
            nothingIsLostDoubledOrOutOfOrder(cluster);
        }
    }

    private void nothingIsLostDoubledOrOutOfOrder(BrokerCluster cluster) throws Exception {
        cluster.startAll();
        cluster.create(place);
        try (Peer sender = Peer.sender(place, cluster.connections());
                Peer receiver = Peer.receiver(place, cluster.connections())) {
            sender.sendUpTo(AT_FIRST);
            receiver.awaitLastOf(AT_FIRST);

            List<Integer> spared = new ArrayList<>(
                    IntStream.range(0, BrokerCluster.SIZE).boxed().toList());
            for (int round = 0; round < BrokerCluster.SIZE; round++) {
                cluster.awaitInSync(place);
                Integer leader = cluster.leader(place);
                Integer victim = spared.contains(leader) ? leader : spared.get(0);
                spared.remove(victim);
                int total = AT_FIRST + (round + 1) * IN_ROUND;
                // The second is frozen first, so that it takes requests with it that it has never answered.
                if (round == 1) {
                    killFrozen(cluster, victim, sender, total);
                } else {
                    killAtWork(cluster, victim, sender, total);
                }
                Instant killed = Instant.now();
                receiver.awaitLastOf(total);
                System.out.printf(
                        "%s: all had arrived %d s after the kill of server %d. The leader was %d. Repeats so far: %s%n",
                        cluster.scheme(),
                        Duration.between(killed, Instant.now()).toSeconds(),
                        victim,
                        leader,
                        receiver.repeats());
                if (total < EVENTS) {
                    cluster.start(victim);
                }
            }

            assertThat(receiver.findings(cluster.scheme(), EVENTS)).isEqualTo(Peer.FLAWLESS);
            assertThat(sender.failedAttempts()).isEmpty();
            assertThat(receiver.failedAttempts()).isEmpty();
        }
    }

    private static void killAtWork(BrokerCluster cluster, int server, Peer sender, int total) throws Exception {
        sender.sendUpTo(total);
        sender.await(exported("> " + (total - IN_ROUND)));
        cluster.kill(server);
        assertThat(sender.query(exported("< " + total)))
                .as("some were still on their way")
                .isEqualTo("t");
    }

    private static void killFrozen(BrokerCluster cluster, int server, Peer sender, int total) throws Exception {
        sender.await(exported("= " + (total - IN_ROUND)));
        cluster.freeze(server);
        sender.sendUpTo(total);
        sender.await("""
                select count(*) > 0 from eventbus.outbox_deliveries
                where leased_to is not null and settled_at is null and since < now() - interval '1 second'""");
        cluster.kill(server);
    }

    private static String exported(String comparison) {
        return "select count(*) " + comparison + " from eventbus.outbox_deliveries where settled_at is not null";
    }
}
