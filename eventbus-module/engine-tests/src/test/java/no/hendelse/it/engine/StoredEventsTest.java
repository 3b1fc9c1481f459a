package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import jakarta.inject.Inject;
import java.util.stream.Stream;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents.Priced;
import org.junit.jupiter.api.Test;

/** Events that another build has stored. */
class StoredEventsTest extends EngineTest {
    @Inject
    Events events;

    private void store(String id, String topic, int version, String payload) {
        tables.run(Rows.unrelayed("values ('%s', '%s', %d, '%1$s', '%s')".formatted(id, topic, version, payload)));
    }

    private String shown(String id, boolean reveal) {
        return events.find(id, reveal ? OPERATOR : null).orElseThrow().data().toString();
    }

    @Test
    void anOlderVersionIsUpcastAndMaskedByItsOwnShape() {
        producer.inTransaction(() -> store("old", "test.priced", 1, """
                {"key": "a", "kroner": 12, "buyer": "Anna"}"""));
        producer.fire(new Priced("b", 1250));

        awaitQuiet();
        assertThat(script.calls("alpha"))
                .extracting(Script.Call::event, call -> call.envelope().version())
                .containsExactly(tuple(new Priced("a", 1200), 1), tuple(new Priced("b", 1250), 2));
        assertThat(shown("old", false)).isEqualTo("{\"key\":\"a\",\"kroner\":12,\"buyer\":\"***\"}");
    }

    @Test
    void threeUnreadableEventsAmongAHundredDieWithTheirReasonsAndReplayAfterAFix() {
        producer.inTransaction(() -> {
            tables.run(
                    "insert into eventbus.subscriptions values ('test.removed', 'alpha', 1, now() - interval '1 hour')");
            for (int n = 1; n <= 100; n++) {
                String good = "{\"key\":\"k" + n + "\",\"n\":" + n + "}";
                switch (n) {
                    case 10 -> store("wrong-type", "test.shipped", 1, "{\"key\":\"k10\",\"n\":\"ten\"}");
                    case 20 -> store("removed", "test.removed", 1, good);
                    case 30 -> store("future", "test.shipped", 9, good);
                    default -> store("k" + n, "test.shipped", 1, good);
                }
            }
        });
        node.tick();

        awaitQuiet();
        assertThat(tables.effects("alpha")).hasSize(97);
        assertThat(deliveries(DeliveryState.DEAD))
                .map(DeliveryStatus::lastError)
                .satisfiesExactly(
                        error -> assertThat(error).contains("TestEvents$Shipped", "field 'n'"),
                        error -> assertThat(error).contains("alpha has no handler for test.removed"),
                        error -> assertThat(error).contains("version 9 of test.shipped", "up to 1"));
        assertThat(Stream.of("wrong-type", "removed", "future").map(id -> shown(id, true)))
                .containsExactly(
                        "{\"key\":\"k10\",\"n\":\"ten\"}", "{\"key\":\"k20\",\"n\":20}", "{\"key\":\"k30\",\"n\":30}");

        tables.run("""
                update eventbus.outbox_events set topic = 'test.shipped', version = 1, payload = replace(payload, '"ten"', '10');
                update eventbus.outbox_deliveries set topic = 'test.shipped';
                delete from eventbus.subscriptions where topic = 'test.removed'""");
        assertThat(deadLetters.replay(FailureFilter.ALL, OPERATOR)).isEqualTo(3);

        awaitQuiet();
        assertThat(tables.effects("alpha")).hasSize(100).endsWith("k10:10", "k20:20", "k30:30");
    }
}
