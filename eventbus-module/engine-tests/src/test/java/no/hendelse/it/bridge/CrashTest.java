package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Sends 10,000 events over each broker, from one service's transactions to another's handler. The brokers, the sender and the
 * receiver are each killed with messages in flight. {@code -Dbridge.early=export} or {@code import} makes it fail.
 */
@EnabledIfSystemProperty(
        named = "crash",
        matches = "true",
        disabledReason = "it takes minutes; run it with -Dcrash=true")
class CrashTest {
    private static final int EVENTS = 10_000;

    private final List<TestBroker> brokers =
            TestBroker.available().stream().map(TestBroker::get).toList();
    private final String place = "crash" + UUID.randomUUID().toString().substring(0, 8);

    @Test
    void nothingIsLostDoubledOrOutOfOrder() throws Exception {
        forEachBroker(broker -> broker.create(place));
        try (Peer sender = Peer.sender(place, connections());
                Peer receiver = Peer.receiver(place, connections())) {
            sender.sendUpTo(2000);
            receiver.awaitEvent(1999);

            stallSending(sender, 3500);
            brokers.forEach(TestBroker::kill);
            forEachBroker(TestBroker::start);
            sender.sendUpTo(5000);
            receiver.awaitEvent(4999);

            stallSending(sender, 6000);
            sender.close();
            forEachBroker(broker -> broker.signal("CONT"));
            sender.start();
            sender.sendUpTo(7000);
            receiver.awaitEvent(6999);

            try (Connection lock = receiver.connect();
                    Statement sql = lock.createStatement()) {
                sql.execute("begin; lock eventbus.deduplication_keys");
                sender.sendUpTo(8500);
                receiver.await("select count(*) = " + brokers.size()
                        + " from pg_locks where not granted and relation = 'eventbus.deduplication_keys'::regclass");
                receiver.close();
            }
            receiver.start();
            sender.sendUpTo(EVENTS);
            receiver.awaitLastOf(EVENTS);

            Map<String, String> findings = new TreeMap<>();
            forEachBroker(broker -> findings.put(broker.scheme(), receiver.findings(broker.scheme(), EVENTS)));
            System.out.println(findings + ". Repeats that the receiver dropped: " + receiver.repeats());
            assertThat(findings.values()).as("%s", findings).containsOnly(Peer.FLAWLESS);
            assertThat(sender.failedAttempts()).isEmpty();
        }
    }

    /** Freezes the brokers, and returns when each bridge waits for an acknowledgement. */
    private void stallSending(Peer sender, int total) throws Exception {
        sender.await("select count(*) = 0 from eventbus.outbox_deliveries where settled_at is null");
        forEachBroker(broker -> broker.signal("STOP"));
        sender.sendUpTo(total);
        sender.await("select max(n) = " + total + " from effects");
        sender.await("select count(distinct subscriber) = " + brokers.size()
                + " from eventbus.delivery_status where generation > 0 and position > (select max(position) - "
                + 1000 * brokers.size() + " from eventbus.event_log)"
                + " or settled_at is null and generation > 0");
    }

    private void forEachBroker(ThrowingConsumer<TestBroker> action) {
        brokers.forEach(action);
    }

    private Map<String, Map<String, String>> connections() {
        Map<String, Map<String, String>> connections = new TreeMap<>();
        for (TestBroker broker : brokers) {
            connections.put(
                    broker.scheme(),
                    Map.of("url", broker.url(), "user", TestBroker.USER, "password", TestBroker.PASSWORD));
        }
        return connections;
    }
}
