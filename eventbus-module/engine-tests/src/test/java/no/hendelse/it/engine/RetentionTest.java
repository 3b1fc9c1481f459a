package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.upkeep.Retention;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.bus.fixture.TestEvents.Chore;
import no.hendelse.it.bus.fixture.TestEvents.Patient;
import no.hendelse.it.bus.fixture.TestEvents.Placed;
import org.junit.jupiter.api.Test;

class RetentionTest extends EngineTest {
    private static final String AGE_EVERYTHING = """
            update eventbus.outbox_events set created_at = created_at - interval '8 days';
            update eventbus.outbox_deliveries set settled_at = settled_at - interval '8 days'""";

    @Inject
    Databases databases;

    @Inject
    EventBus bus;

    @Inject
    Subscribers subscribers;

    @Inject
    Backfills backfills;

    /** Two days are the retention. */
    private void pass() {
        new Retention(databases.current(), Duration.ofDays(2)).pass(() -> true);
    }

    private List<String> storedKeys() {
        return tables.texts("select key from eventbus.outbox_events order by seq");
    }

    @Test
    void onlySettledEventsGoAndTheRestReplayWithTheirPayload() throws Exception {
        script.on("beta", call -> {
            if (call.is("dead", 1)) {
                throw new PermanentFailure("no");
            }
        });
        script.on("patient", call -> assertThat(call.is("failing", 1)).isFalse());
        producer.inTransaction(() -> {
            producer.fire(new Placed("dead", 1), new Placed("dead", 2), new Patient("failing", 1));
            bus.enqueue(new Chore("not due", 1), Instant.now().plus(Duration.ofDays(1)));
            IntStream.rangeClosed(1, 1200).forEach(n -> producer.fire(new Patient("settled", n)));
        });

        eventually(() -> assertThat(tables.effects("patient")).hasSize(1200));
        eventually(() -> assertThat(deliveries(DeliveryState.PENDING)).isEmpty());
        tables.run(AGE_EVERYTHING);
        pass();
        assertThat(storedKeys()).containsExactly("dead", "dead", "failing", "not due");
        script.on("beta", call -> {});

        List<Future<?>> passes = List.of(inBackground(this::pass), inBackground(this::pass));
        assertThat(deadLetters.replay(FailureFilter.ALL, OPERATOR)).isEqualTo(1);
        for (Future<?> pass : passes) {
            pass.get();
        }

        eventually(() -> assertThat(tables.effects("beta")).containsExactly("dead:1", "dead:2"));
        tables.run(AGE_EVERYTHING);
        pass();
        assertThat(storedKeys()).containsExactly("failing", "not due");
        assertThat(tables.texts("select position from eventbus.event_log")).hasSize(1);
    }

    @Test
    void anEventThatIsNotRelayedOrWasSettledLatelyStays() {
        // In one transaction, so that the relay sees none of it.
        producer.inTransaction(() -> {
            tables.run(Rows.unrelayed("values ('1', 'test.unheard', 1, 'not relayed', '{}')"));
            tables.run(Rows.relayed(
                    "id, topic, version, key, payload",
                    "values ('2', 'test.unheard', 1, 'old', '{}'), ('3', 'test.unheard', 1, 'settled lately', '{}')",
                    """
                    insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, state, settled_at)
                    select position, 'alpha', seq, topic, 'delivered', now() + interval '8 days' from relayed where id = '3'"""));
            tables.run(AGE_EVERYTHING);

            pass();

            assertThat(storedKeys()).containsExactly("not relayed", "settled lately");
        });
    }

    @Test
    void whatARunningBackfillHasNotReachedStaysAndIsDelivered() {
        // Older history of a subscriber that is paused, so that the backfill stops after its first two windows.
        subscribers.pause("beta", OPERATOR);
        try {
            producer.inTransaction(() -> {
                tables.run(Rows.relayed("id, topic, version, key, payload", """
                        select 'old' || n, case when n > 300 then 'test.unheard' else 'test.placed' end, 1, 'a', json_build_object('key', 'a', 'n', n)
                        from generate_series(1, 301) n""", "select"));
                tables.run(AGE_EVERYTHING);
                backfills.start(Backfills.Request.ofAll("beta"), OPERATOR);
            });

            pass();

            eventually(() -> assertThat(storedEvents()).hasSize(300));
        } finally {
            subscribers.resume("beta", OPERATOR);
        }
        eventually(() -> assertThat(tables.effects("beta")).isEqualTo(numbered("a", 300)));
    }

    @Test
    void deduplicationKeysStayForThirtyFiveDaysHoweverShortTheRetention() {
        tables.run("""
                insert into eventbus.deduplication_keys
                values ('retention', '34 days', now() - interval '34 days'), ('retention', '36 days', now() - interval '36 days')""");

        pass();

        assertThat(tables.texts("delete from eventbus.deduplication_keys returning key"))
                .containsExactly("34 days");
    }

    @Test
    void aNodeWithTheSettingDeletesByItself() {
        System.setProperty("hendelse.retention", "1ms");
        try (Node other = new Node(mode).start()) {
            producer.fire(new Placed("a", 1));

            eventually(() -> {
                other.tick();
                assertThat(storedKeys()).isEmpty();
            });
            assertThat(tables.effects("alpha")).hasSize(1);
        } finally {
            System.clearProperty("hendelse.retention");
        }
    }

    @Test
    void anEventThatOneSubscriberHasHadStaysForAnotherThatIsPaused() {
        subscribers.pause("beta", OPERATOR);
        try {
            producer.fire(new Placed("a", 1));
            eventually(() -> assertThat(deliveries(DeliveryState.DELIVERED)).hasSize(1));
            tables.run(AGE_EVERYTHING);

            pass();
        } finally {
            subscribers.resume("beta", OPERATOR);
        }

        eventually(() -> assertThat(tables.effects("beta")).containsExactly("a:1"));
    }
}
