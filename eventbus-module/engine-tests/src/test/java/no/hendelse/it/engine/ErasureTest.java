package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.Completion;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Upcasts;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.upkeep.Retention;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.it.bus.fixture.Producer;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.bus.fixture.Tables;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An erasure beside handlers, other builds, retention and other erasures. */
class ErasureTest extends ClusterTest {
    private static final String ANN = "ann@example.com";
    private static final List<PersonalEvents.Key> HER_ID = List.of(new PersonalEvents.Key("userId", "u-1"));
    private static volatile CountDownLatch entered;
    private static volatile CountDownLatch released;

    static final class Club {
        @EventTopic(name = "club.asked")
        record Asked(@Personal String email) implements DomainEvent {}

        @EventTopic(name = "club.asked_outside")
        record AskedOutside(@Personal String email) implements DomainEvent {}

        /** Each handler passes it on, until no hops are left. */
        @EventTopic(name = "club.passed")
        record Passed(@Personal String email, int hops) implements DomainEvent {}

        @EventTopic(name = "club.left")
        record Left(@Personal String email) implements DomainEvent {}

        @EventTopic(name = "club.left_outside")
        record LeftOutside(@Personal String email) implements DomainEvent {}

        record Player(@Personal String email) {}

        @EventTopic(name = "club.team")
        record Team(List<Player> players) implements DomainEvent {}

        @EventTopic(name = "club.paying")
        record Paying(@Key String userId, @Reference String intentId) implements DomainEvent {}

        @EventTopic(name = "webhook.bank")
        record FromBank(@Key String intentId, @Personal String body) implements DomainEvent {}

        @Subscriber(value = "club", retries = "none")
        static class Handlers {
            @Inject
            Event<Passed> passed;

            @Inject
            PersonalEvents personal;

            @Handles
            void on(Asked event) throws InterruptedException {
                entered.countDown();
                released.await();
                passed.fire(new Passed(event.email(), 20));
            }

            @Handles(external = true)
            Completion on(AskedOutside event) throws InterruptedException {
                entered.countDown();
                released.await();
                return () -> passed.fire(new Passed(event.email(), 20));
            }

            @Handles
            void on(Left event) {
                personal.erase(event.email(), List.of(), List.of());
            }

            @Handles(external = true)
            void on(LeftOutside event) {
                personal.erase(event.email(), List.of(), List.of());
            }

            @Handles
            void on(FromBank event) {
                throw new IllegalStateException("not now");
            }
        }

        @Subscriber("passer")
        static class Passer {
            @Inject
            Event<Passed> passed;

            @Inject
            Tables tables;

            @Handles
            void on(Passed event) {
                tables.effect("passer", "hop", event.hops());
                if (event.hops() > 0) {
                    passed.fire(new Passed(event.email(), event.hops() - 1));
                }
            }
        }
    }

    static final class OldBuild {
        @EventTopic(name = "user.joined")
        record Joined(@Key String userId, @Personal String email, String nickname) implements DomainEvent {}

        @EventTopic(name = "user.paid")
        record Paid(@Key String userId, long kroner) implements DomainEvent {}
    }

    static final class NewBuild {
        @EventTopic(name = "user.joined")
        record Joined(
                @Key String userId,
                @Personal String email,
                @Personal String nickname,
                @Personal String phone,
                long fee) implements DomainEvent {}

        @EventTopic(name = "user.paid", version = 2)
        record Paid(
                @Key String userId,
                long cents,
                @Personal String name,
                @Personal LocalDate born) implements DomainEvent {
            record V1(String userId, long kroner) {}

            @Upcasts(from = 1)
            static Paid of(V1 old) {
                return new Paid(old.userId(), old.kroner() * 100, null, null);
            }
        }
    }

    @BeforeEach
    void closeTheLatches() {
        entered = new CountDownLatch(1);
        released = new CountDownLatch(1);
    }

    private static void erase(Node node, String email, List<PersonalEvents.Key> keys) {
        Environment.SANDBOX.run(() -> node.get(PersonalEvents.class).erase(email, keys, List.of()));
    }

    private static Future<?> inBackground(Runnable work) {
        FutureTask<?> task = new FutureTask<>(work, true);
        new Thread(task).start();
        return task;
    }

    private static void awaitWaitingOrDone(Future<?> erasure) {
        eventually(() -> assertThat(erasure.isDone()
                        || !sql("select 1 from pg_stat_activity where wait_event_type = 'Lock' or wait_event = 'PgSleep'")
                                .isEmpty())
                .isTrue());
    }

    private static List<String> payloads() {
        return sql("select payload from eventbus.outbox_events order by seq");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatAHandlerOnAnotherNodeFiresDuringTheErasureIsErasedDownTheWholeChain(boolean outside) throws Exception {
        Node handling = node(Mode.POSTGRESQL_ALONE, Club.class).start();
        handling.fire(outside ? new Club.AskedOutside(ANN) : new Club.Asked(ANN));
        assertThat(entered.await(30, TimeUnit.SECONDS)).isTrue();

        Node erasing = node(Mode.POSTGRESQL_ALONE, Club.class).start();
        Future<?> erasure = inBackground(() -> erase(erasing, ANN, List.of()));
        awaitWaitingOrDone(erasure);
        released.countDown();
        erasure.get(30, TimeUnit.SECONDS);

        eventually(() -> assertThat(effects("passer")).hasSize(21));
        assertThat(payloads()).hasSize(22).noneMatch(payload -> payload.contains(ANN));
    }

    @Test
    void aHandlerOfEitherKindCanEraseThePersonThatItsOwnEventIsAbout() {
        node(Mode.POSTGRESQL_ALONE, Club.class)
                .start()
                .fire(new Club.Left(ANN), new Club.LeftOutside("bo@example.com"));

        eventually(() -> assertThat(sql("select state || attempts from eventbus.outbox_deliveries"))
                .containsExactly("delivered1", "delivered1"));
        assertThat(payloads()).noneMatch(payload -> payload.contains("@"));
    }

    @Test
    void twoErasuresInOneEventBothHold() throws Exception {
        Node node = node(Mode.POSTGRESQL_ALONE, Club.class).start();
        node.fire(new Club.Team(List.of(
                new Club.Player(ANN), new Club.Player("bo@example.com"), new Club.Player("stays@example.com"))));
        FutureTask<?> second = new FutureTask<>(() -> erase(node, "bo@example.com", List.of()), true);

        Environment.SANDBOX.run(() -> node.get(Producer.class).inTransaction(() -> {
            erase(node, ANN, List.of());
            new Thread(second).start();
            awaitWaitingOrDone(second);
        }));
        second.get(30, TimeUnit.SECONDS);

        assertThat(payloads()).singleElement().asString().contains("stays@").doesNotContain("ann@", "bo@");
    }

    @Test
    void anOldNodeErasesTheFieldsAndVersionsOfANewBuildAndLeavesItsAmounts() {
        Node old = node(Mode.POSTGRESQL_ALONE, OldBuild.class).start();
        node(Mode.POSTGRESQL_ALONE, NewBuild.class)
                .start()
                .fire(
                        new NewBuild.Joined("u-1", ANN, "Annie", "99887766", 25),
                        new NewBuild.Paid("u-1", 45_000, "Ann Berg", LocalDate.parse("1990-05-17")));

        erase(old, ANN, HER_ID);

        assertThat(payloads())
                .containsExactly(
                        "{\"userId\":\"u-1\",\"email\":\"[erased]\",\"nickname\":\"[erased]\",\"phone\":\"[erased]\",\"fee\":25}",
                        "{\"userId\":\"u-1\",\"cents\":45000,\"name\":\"[erased]\",\"born\":\"1970-01-01\"}");
    }

    @Test
    void whatNoBuildDescribesIsNotKept() {
        Node node = node(Mode.POSTGRESQL_ALONE, OldBuild.class).start();
        sql(Rows.unrelayed("""
                values ('a', 'user.paid', 1, 'u-1', '{"userId":"u-1","kroner":5,"removed":{"name":"Ann Berg","phone":99887766}}'),
                       ('b', 'user.moved', 7, 'u-1', '{"userId":"u-1","street":"Storgata"}')"""));

        erase(node, ANN, HER_ID);

        assertThat(payloads().toString()).contains("\"kroner\":5").doesNotContain("Ann", "99887766", "Storgata");
    }

    @Test
    void retentionKeepsTheEventThatSaysWhoseADeadWebhookIsUntilThatGoesToo() {
        Node node = node(Mode.POSTGRESQL_ALONE, Club.class).start();
        Runnable retention = () -> Environment.SANDBOX.run(
                () -> new Retention(node.get(Databases.class).current(), Duration.ZERO).pass(() -> true));
        node.fire(
                new Club.Paying("u-1", "pi_1"), new Club.Paying("u-2", "pi_2"), new Club.FromBank("pi_1", "Ann Berg"));
        eventually(() ->
                assertThat(sql("select state from eventbus.outbox_deliveries")).containsExactly("dead"));

        retention.run();
        erase(node, ANN, HER_ID);

        assertThat(payloads().toString()).contains(Personal.ERASED).doesNotContain("Ann", "u-2");
        sql("delete from eventbus.outbox_deliveries");
        retention.run();
        retention.run();
        assertThat(payloads()).isEmpty();
    }

    static final class WithWrappedKey {
        record UserId(String value) {}

        @EventTopic(name = "user.named")
        record Named(@Key UserId userId, @Personal String name) implements DomainEvent {}
    }

    @Test
    void aKeyThatIsWrappedInARecordLeadsToThePersonsEvents() {
        Node node = node(Mode.POSTGRESQL_ALONE, WithWrappedKey.class).start();
        node.fire(
                new WithWrappedKey.Named(new WithWrappedKey.UserId("u-1"), "Ann"),
                new WithWrappedKey.Named(new WithWrappedKey.UserId("u-2"), "Bo"));

        Environment.SANDBOX.run(() -> node.get(PersonalEvents.class).erase(ANN, HER_ID, List.of()));

        assertThat(sql("select payload::json ->> 'name' from eventbus.outbox_events order by seq"))
                .containsExactly(Personal.ERASED, "Bo");
    }
}
