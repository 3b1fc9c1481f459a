package no.hendelse.it.bus;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Retention;
import no.hendelse.bus.operations.Backfills;
import no.hendelse.bus.operations.FailureFilter;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.BusTest;
import no.hendelse.it.bus.fixture.TestEvents.Chore;
import no.hendelse.it.bus.fixture.TestEvents.Patient;
import no.hendelse.it.bus.fixture.TestEvents.Placed;
import no.hendelse.it.support.BusArchive;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

public class RetentionIT extends BusTest {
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

    @Deployment
    public static WebArchive war() {
        return BusArchive.withFixture("retention", "hendelse.retention=2s");
    }

    private List<String> storedKeys() {
        return tables.texts("select key from eventbus.outbox_events order by seq");
    }

    @Test
    public void onlySettledEventsGoAndTheRestReplayWithTheirPayload() throws Exception {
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

        eventually(() -> assertThat(storedKeys()).containsExactly("dead", "dead", "failing", "not due"));
        assertThat(tables.effects("patient")).hasSize(1200);

        tables.run(AGE_EVERYTHING);
        script.on("beta", call -> {});
        Retention otherNode = new Retention(databases.current(), Duration.ofDays(7));
        List<Future<?>> passes = List.of(inBackground(otherNode::pass), inBackground(otherNode::pass));
        assertThat(deadLetters.replay(FailureFilter.ALL, OPERATOR)).isEqualTo(1);
        for (Future<?> pass : passes) {
            pass.get();
        }

        eventually(() -> assertThat(tables.effects("beta")).containsExactly("dead:1", "dead:2"));
        eventually(() -> assertThat(storedKeys()).containsExactly("failing", "not due"));
    }

    @Test
    public void anEventThatIsNotRelayedOrWasSettledLatelyStays() {
        // In one transaction, so that the relay and the node's own retention see none of it.
        producer.inTransaction(() -> {
            tables.run("""
                    insert into eventbus.outbox_events (id, topic, version, key, correlation_id, payload, position)
                    values ('1', 'test.unheard', 1, 'not relayed', 'c', '{}', null), ('2', 'test.unheard', 1, 'old', 'c', '{}', -2),
                           ('3', 'test.unheard', 1, 'settled lately', 'c', '{}', -3);
                    """ + AGE_EVERYTHING + """
                    ; insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, state, settled_at)
                    select position, 'alpha', seq, topic, 'delivered', now() from eventbus.outbox_events where id = '3'""");

            new Retention(databases.current(), Duration.ofDays(7)).pass();

            assertThat(storedKeys()).containsExactly("not relayed", "settled lately");
        });
    }

    @Test
    public void whatARunningBackfillHasNotReachedStaysAndIsDelivered() {
        // Older history of a subscriber that is paused, so that the backfill stops after its first two windows.
        subscribers.pause("beta", OPERATOR);
        try {
            producer.inTransaction(() -> {
                tables.run("""
                        insert into eventbus.outbox_events (id, topic, version, key, correlation_id, payload, position)
                        select 'old' || n, topic, 1, 'a', 'c', json_build_object('key', 'a', 'n', n), nextval('eventbus.positions')
                        from generate_series(1, 301) n, lateral (select case when n > 300 then 'test.unheard' else 'test.placed' end as topic) t;
                        """ + AGE_EVERYTHING);
                backfills.start(new Backfills.Request("beta", null, null, null), OPERATOR);
            });

            new Retention(databases.current(), Duration.ofDays(7)).pass();

            eventually(() -> assertThat(storedEvents()).hasSize(300));
        } finally {
            subscribers.resume("beta", OPERATOR);
        }
        eventually(() -> assertThat(tables.effects("beta")).isEqualTo(numbered("a", 300)));
    }

    @Test
    public void deduplicationKeysStayForThirtyFiveDaysHoweverShortTheRetention() {
        tables.run("""
                insert into eventbus.deduplication_keys
                values ('retention', '34 days', now() - interval '34 days'), ('retention', '36 days', now() - interval '36 days')""");

        eventually(
                () -> assertThat(tables.texts("select key from eventbus.deduplication_keys where source = 'retention'"))
                        .containsExactly("34 days"));
    }
}
