package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.transaction.Status;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.FailedAttempt;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.support.Json;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents;
import no.hendelse.it.bus.fixture.TestEvents.Hasty;
import no.hendelse.it.bus.fixture.TestEvents.Outside;
import no.hendelse.it.bus.fixture.TestEvents.Placed;
import no.hendelse.it.bus.fixture.TestEvents.Shipped;
import org.junit.jupiter.api.Test;

/** What becomes of a handler's work and of its failures. */
class HandlerTest extends EngineTest {
    /** Both, since retries and the alarm of a dead letter go through the broker where there is one. */
    static Stream<Mode> modes() {
        return Stream.of(Mode.values());
    }

    @Test
    void aHandlerIsCalledSixTimesAndItsDeathIsAnnounced() {
        script.on("alpha", call -> {
            throw new IOException("disk on fire");
        });
        producer.fire(new Placed("a", 1));

        eventually(() -> assertThat(script.alarms())
                .containsExactly(new DeadLetter(
                        Environment.SANDBOX,
                        storedEvents().get(0),
                        "test.placed",
                        "alpha",
                        6,
                        "java.io.IOException: disk on fire")));
        assertThat(script.calls("alpha"))
                .extracting(call -> call.delivery().attempt())
                .containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(failedAttempts(storedEvents().get(0), "alpha"))
                .hasSize(6)
                .allMatch(attempt -> attempt.stackTrace().contains("HandlerTest"));
        assertThat(tables.effects("alpha")).isEmpty();
        assertThat(script.calls("beta")).hasSize(1);

        deadLetters.replay(FailureFilter.ALL, OPERATOR);

        eventually(() ->
                assertThat(script.alarms()).extracting(DeadLetter::attempts).containsExactly(6, 12));
    }

    @Test
    void whateverAHandlerThrowsIsACountedAttemptWithReadableText() {
        script.on("alpha", call -> {
            switch (call.delivery().attempt()) {
                case 1 -> throw new IllegalStateException("x".repeat(5 << 20));
                case 2 -> throw new IllegalStateException();
                case 3 -> throw new IllegalStateException("nul\0here");
                case 4 -> {
                    Exception first = new Exception("first");
                    first.initCause(new Exception("second", first));
                    throw first;
                }
                case 5 -> recurse(0);
                default -> Thread.currentThread().interrupt();
            }
        });
        producer.fire(new Shipped("a", 1), new Shipped("a", 2));

        eventually(() -> assertThat(tables.effects("alpha")).containsExactly("a:1", "a:2"));
        List<FailedAttempt> attempts = failedAttempts(storedEvents().get(0), "alpha");
        assertThat(attempts)
                .allMatch(attempt ->
                        attempt.error().length() < 2_500 && attempt.stackTrace().length() < 20_000);
        assertThat(attempts)
                .map(FailedAttempt::error)
                .containsExactly(
                        "java.lang.IllegalStateException: " + "x".repeat(1000) + "… (5242880 characters in all)",
                        "java.lang.IllegalStateException",
                        "java.lang.IllegalStateException: nul\\u0000here",
                        "java.lang.Exception: first\nCaused by java.lang.Exception: second",
                        "java.lang.StackOverflowError");
    }

    private static int recurse(int depth) {
        return depth < 0 ? 0 : 1 + recurse(depth + 1);
    }

    @Test
    void aPermanentFailureIsNotRetried() {
        script.on("alpha", call -> {
            throw new IllegalStateException(new PermanentFailure("never"));
        });
        producer.fire(new Shipped("a", 1));

        awaitQuiet();
        assertThat(deliveries(DeliveryState.DEAD))
                .extracting(DeliveryStatus::attempts)
                .containsExactly(1);
    }

    @Test
    void aHandlerThatIgnoresItsInterruptIsNamedAndReplacedWithTenThousandBehindIt() {
        Semaphore never = new Semaphore(0);
        CountDownLatch returned = new CountDownLatch(1);
        script.on("hasty", call -> {
            if (call.is("hot", 1)) {
                never.acquireUninterruptibly();
                returned.countDown();
            }
        });
        try {
            producer.fire(Stream.concat(
                            Stream.of(new Hasty("hot", 1), new Hasty("cold", 1)),
                            IntStream.rangeClosed(2, 10_001).mapToObj(n -> new Hasty("hot", n)))
                    .toArray(DomainEvent[]::new));
            producer.fire(new Placed("hot", 1));

            eventually(() -> assertThat(tables.effects("beta")).containsExactly("hot:1"));
            eventually(() -> assertThat(tables.effects("hasty")).containsExactly("cold:1"));
            awaitQuiet();
            assertThat(deliveries(DeliveryState.DEAD)).singleElement().satisfies(dead -> {
                assertThat(dead.eventId()).isEqualTo(storedEvents().get(0));
                assertThat(dead.lastError()).contains("timeout of 1000 ms");
                assertThat(dead.holds()).isEqualTo(10_000);
            });
        } finally {
            never.release();
        }

        assertThatCode(() -> waitFor(returned)).doesNotThrowAnyException();
        producer.fire(new Hasty("last", 1));
        eventually(() -> assertThat(tables.effects("hasty")).containsExactly("cold:1", "last:1"));
        assertThat(deliveries(DeliveryState.DEAD))
                .extracting(DeliveryStatus::attempts)
                .containsExactly(1);
    }

    private static TestEvents.Rich rich(String key, int length) {
        return new TestEvents.Rich(key, 1, BigDecimal.ONE, 1, null, List.of(), Instant.EPOCH, "x".repeat(length));
    }

    @Test
    void aPayloadUpToTheLimitComesThroughFailureAndReplayAndOneByteMoreIsRefused() {
        int room = (1 << 20) - Json.MAPPER.writeValueAsBytes(rich("a", 0)).length;
        script.on("alpha", call -> {
            if (call.delivery().attempt() == 1) {
                throw new PermanentFailure("not yet");
            }
        });
        producer.fire(rich("a", 200_000), rich("b", room));
        awaitQuiet();

        assertThat(deadLetters.replay(FailureFilter.ALL, OPERATOR)).isEqualTo(2);

        awaitQuiet();
        assertThat(script.calls("alpha").stream()
                        .map(Script.Call::event)
                        .skip(2)
                        .toList()
                        .equals(List.of(rich("a", 200_000), rich("b", room))))
                .isTrue();
        assertThatThrownBy(() -> producer.fire(rich("c", room + 1)))
                .hasStackTraceContaining("1048577 bytes of JSON, and the limit is 1048576");
        assertThatThrownBy(() -> producer.fire(rich("k".repeat(10_000), 0)))
                .hasStackTraceContaining("10000 characters, and the limit is 500");
    }

    @Test
    void losingSomeOtherDatabaseIsAnOrdinaryFailure() {
        script.on("hasty", call -> {
            throw new SQLException("the warehouse is away", "08001");
        });
        producer.fire(new Hasty("a", 1));

        eventually(() -> assertThat(deliveries(DeliveryState.DEAD)).hasSize(1));
    }

    @Test
    void aStoredAmountThatIsFractionalOrMissingFailsAndIsNeverRounded() {
        for (String amount : List.of("\"amount\": 12.5,", "\"amount\": null,", "")) {
            tables.run(Rows.unrelayed("""
                    select gen_random_uuid(), 'test.rich', 1, null,
                           '{%s "key": "a", "n": 1, "decimal": 1, "list": [], "time": "2027-01-01T00:00:00Z", "text": ""}'
                    """.formatted(amount)));
        }
        node.tick();

        awaitQuiet();
        assertThat(script.calls("alpha")).isEmpty();
        assertThat(deliveries(DeliveryState.DEAD))
                .hasSize(3)
                .allMatch(dead -> dead.lastError().contains("'amount'"));
    }

    @Test
    void anExternalHandlerHoldsNoTransactionAndItsCompletionTakesEffectOnce() {
        List<Integer> statuses = new CopyOnWriteArrayList<>();
        script.on("outside-call", call -> {
            statuses.add(registry.getTransactionStatus());
            assertThat(call.delivery().attempt()).isGreaterThan(1);
        });
        script.on("outside", call -> {
            producer.fire(new Shipped("a", 2));
            assertThat(call.delivery().attempt()).isEqualTo(3);
        });
        producer.fire(new Outside("a", 1));

        awaitQuiet();
        assertThat(statuses).hasSize(3).containsOnly(Status.STATUS_NO_TRANSACTION);
        assertThat(script.calls("outside-call"))
                .extracting(call -> call.delivery().id())
                .containsOnly(storedEvents().get(0) + ":outside");
        assertThat(tables.effects("outside")).containsExactly("a:1");
        assertThat(script.calls("alpha"))
                .extracting(call -> call.envelope().causationId())
                .containsExactly(storedEvents().get(0));
        assertThat(deliveriesTo("outside")).extracting(DeliveryStatus::attempts).containsExactly(3);
    }

    @Test
    void anExternalHandlerThatHasLostItsLeaseCompletesNothing() {
        script.on("outside-call", call -> {
            if (call.event().n() == 1) {
                // As another node does once the lease has run out.
                tables.run("""
                        update eventbus.outbox_deliveries set generation = generation + 1, due_at = now() + interval '1 hour'
                        where ordering_key = 'a'""");
            }
        });
        producer.fire(new Outside("a", 1), new Outside("b", 2));

        eventually(() -> assertThat(tables.effects("outside")).containsExactly("b:2"));
    }

    @Test
    void anAlarmThatWasNeverAnnouncedIsRaisedFromTheTable() {
        script.on("hasty", call -> {
            throw new IOException("no");
        });
        producer.fire(new Hasty("a", 1));
        eventually(() -> assertThat(tables.texts("select alarmed from eventbus.outbox_deliveries"))
                .containsExactly("t"));

        tables.run("update eventbus.outbox_deliveries set alarmed = false, died_at = died_at - interval '1 minute'");
        node.tick();

        eventually(() -> assertThat(script.alarms()).hasSize(2));
    }

    @Test
    void aDeliveryWhoseClaimWasNeverEndedRunsUnderALeaseAndDiesAfterThreeSuchStarts() {
        List<String> leases = new CopyOnWriteArrayList<>();
        script.on(
                "alpha",
                call -> leases.addAll(Stack.sql(
                        "SANDBOX", "select ordering_key from eventbus.outbox_deliveries where leased_to is not null")));
        Stack.sql(
                "SANDBOX",
                Rows.relayed(
                        "id, topic, version, key, payload",
                        "select key, 'test.shipped', 1, key, json_build_object('key', key, 'n', 1) from unnest('{fresh,crashed,fatal}'::text[]) key",
                        """
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, due_at, unfinished_starts)
                select position, 'alpha', seq, topic, key, now() + interval '1 hour', case key when 'fatal' then '{x,y,z}'::text[] end from relayed"""));
        // Its claim comes last, and is rolled back as a crash would.
        Stack.sql("SANDBOX", """
                select pg_advisory_lock(hashtextextended('alpha', 0));
                update eventbus.outbox_deliveries set due_at = now(); commit;
                begin; update eventbus.outbox_deliveries set attempts = 1 where ordering_key = 'crashed'; rollback""");

        tickUntil(() -> assertThat(deliveries(DeliveryState.DEAD))
                .singleElement()
                .satisfies(dead -> assertThat(dead.lastError()).contains("stopped 3 times")));

        assertThat(tables.effects("alpha")).containsExactly("fresh:1", "crashed:1");
        assertThat(leases).containsExactly("crashed");
    }

    @Test
    void whatWasReadBeforeAFailoverDoesNotSettleTheEventThatHasItsPositionNow() {
        CountDownLatch replaced = new CountDownLatch(1);
        script.on("alpha", call -> waitFor(replaced));
        producer.fire(new Shipped("first", 1), new Shipped("lost", 1));
        eventually(() -> assertThat(script.calls("alpha")).hasSize(1));

        tables.run("""
                update eventbus.outbox_events set key = 'new', payload = replace(payload, 'lost', 'new') where key = 'lost';
                update eventbus.outbox_deliveries set ordering_key = 'new', since = now() where ordering_key = 'lost'""");
        replaced.countDown();

        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly("first:1", "new:1");
    }
}
