package no.hendelse.it.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.engine.ClusterTest;
import no.hendelse.it.engine.Mode;
import no.hendelse.it.engine.Node;
import no.hendelse.monitoring.Metrics;

/** Tests of the metrics of one node that runs {@link Shop} in sandbox. */
abstract class ShopTestBase extends ClusterTest {
    private static final Operator OPERATOR = new Operator("tester", "a test");

    Node node;

    void start(Mode mode) {
        node = node(mode, Shop.class, Metrics.class).start();
    }

    String scrape() {
        return node.get(Metrics.class).scrape(List.of(Environment.LIVE, Environment.SANDBOX));
    }

    /** The key of each event is the prefix and a number, from 0. */
    void fire(int count, String prefix, Function<String, DomainEvent> event) {
        node.fire(
                IntStream.range(0, count).mapToObj(n -> event.apply(prefix + n)).toArray(DomainEvent[]::new));
    }

    void pause(String subscriber) {
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).pause(subscriber, OPERATOR));
    }

    /** Waits for this many pending deliveries of a paused subscriber, and makes them look this old. */
    static void age(String subscriber, int count, Duration age) {
        String pending = " where state = 'pending' and subscriber = '" + subscriber + "'";
        eventually(() -> assertThat(sql("select 1 from eventbus.outbox_deliveries" + pending))
                .hasSize(count));
        sql("update eventbus.outbox_deliveries set since = now() - interval '" + age + "'" + pending);
    }

    /** Has the ledger handle events with this latency, and the moment that the handling takes. */
    void deliverToLedger(int count, Function<String, DomainEvent> event, Duration latency) {
        pause("ledger");
        fire(count, "order", event);
        age("ledger", count, latency);
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).resume("ledger", OPERATOR));
        eventually(() -> assertThat(sql(
                        "select 1 from eventbus.outbox_deliveries where subscriber = 'ledger' and settled_at is null"))
                .isEmpty());
    }
}
