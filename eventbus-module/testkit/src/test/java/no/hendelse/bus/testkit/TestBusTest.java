package no.hendelse.bus.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.ejb.EJB;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.Set;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Subscription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What only the test kit has. The contract that it shares with the other buses is tested in webapp. */
class TestBusTest {
    @EventTopic(name = "ping")
    record Ping(int n) implements DomainEvent {}

    @EventTopic(name = "remind")
    record Remind(int n) implements Job {}

    @EventTopic(name = "morning", cron = "0 6 * * *")
    record Morning(Instant dueAt) implements DomainEvent {}

    @Subscriber("echo")
    static class Echo {
        @Inject
        Event<Ping> pings;

        @Inject
        EventBus bus;

        @Handles
        void on(Ping ping, Envelope envelope) {
            switch (ping.n()) {
                case 1 -> bus.enqueue(new Remind(1), envelope.createdAt().plus(Duration.ofHours(2)));
                case 2 -> throw new IllegalStateException("two");
                case 3 -> pings.fire(ping);
                default -> {}
            }
        }

        @Handles
        void on(Remind job) {}

        @Handles
        void on(Morning morning) {}
    }

    @RegisterExtension
    final TestBus bus = new TestBus(new Echo());

    @Test
    void aJobRunsWhenTheClockHasReachedIt() {
        bus.advance(Duration.ofDays(10));
        assertThat(bus.clock().instant()).isAfter(Instant.now().plus(Duration.ofDays(9)));
        bus.fire(new Ping(1));
        bus.advance(Duration.ofHours(1));
        bus.assertThatPublished(Remind.class).containsExactly(new Remind(1));
        bus.assertThatDelivered("echo", Remind.class).isEmpty();

        bus.advance(Duration.ofHours(1));

        bus.assertThatDelivered("echo", Remind.class).containsExactly(new Remind(1));
    }

    @Test
    void aRecurringTopicFiresOnceForEachAdvanceThatPassesItsMoment() {
        bus.advance(Duration.ofDays(1));
        bus.advance(Duration.ofDays(3));

        bus.assertThatDelivered("echo", Morning.class)
                .extracting(morning -> morning.dueAt().atZone(ZoneOffset.UTC).toLocalTime())
                .containsExactly(LocalTime.of(6, 0), LocalTime.of(6, 0));
    }

    @Test
    void theNumberOfAttemptsCanBeSet() {
        bus.attempts(2).fire(new Ping(2));

        bus.assertThatDead().extracting(DeadLetter::attempts).containsExactly(2);
        bus.assertThatDelivered("echo", Ping.class).isEmpty();
    }

    @Test
    void aDeadLetterThatTheTestIgnoredFailsItAndTheNextTestStartsClean() {
        Spy<Ping> spy = bus.spy(Ping.class);
        bus.assertThatDead().isEmpty();
        bus.fire(new Ping(2));

        assertThatThrownBy(() -> bus.afterEach(null))
                .hasMessageContaining("ping died in echo")
                .hasRootCauseMessage("two");

        bus.fire(new Ping(0));
        bus.assertThatPublished(Ping.class).containsExactly(new Ping(0));
        assertThat(spy.events()).containsExactly(new Ping(2));
    }

    @Test
    void anAssertionThatFailsInAClosedSubscriptionIsStillADeadLetter() {
        try (Subscription ignored = bus.subscribe(
                Ping.class, (ping, envelope) -> assertThat(ping.n()).isNegative())) {
            bus.fire(new Ping(0));
        }

        bus.assertThatDead().hasSize(1);
    }

    @Test
    void aCycleOfHandlersIsReportedAndDoesNotHang() {
        assertThatThrownBy(() -> bus.fire(new Ping(3))).hasMessageContaining("handles ping lead back to itself");
    }

    @Test
    void aMisspeltSubscriberIsNotTakenForOneThatGotNothing() {
        assertThatThrownBy(() -> bus.assertThatDelivered("ecko", Ping.class).isEmpty())
                .hasMessageContaining("only [echo]");
    }

    static final class Ported {
        @EJB
        Set<String> books;
    }

    @Test
    void aProvidedObjectGoesIntoAnEjbFieldToo() {
        Set<String> books = new HashSet<>();

        assertThat(new TestBus().provide(books).inject(new Ported()).books).isSameAs(books);
    }
}
