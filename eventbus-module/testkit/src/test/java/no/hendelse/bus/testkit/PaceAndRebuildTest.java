package no.hendelse.bus.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Throttled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PaceAndRebuildTest {
    @EventTopic(name = "ordered")
    record Ordered(@Key int n) implements DomainEvent {}

    static class Api {
        Consumer<Ordered> answer = order -> {};
        int calls;
    }

    @Subscriber(value = "carrier", rate = "5/s", breaker = 3)
    static class Carrier {
        @Inject
        Api api;

        @Handles(external = true)
        void on(Ordered order) {
            api.calls++;
            api.answer.accept(order);
        }
    }

    @Subscriber("view")
    static class View implements Rebuildable {
        final List<String> rows = new ArrayList<>();

        @Handles
        void on(Ordered order, Delivery delivery) {
            rows.add(delivery.position() + (delivery.backfill() ? " again" : ""));
        }

        @Override
        public void clear() {
            rows.clear();
        }
    }

    final Api api = new Api();
    final View view = new View();

    @RegisterExtension
    final TestBus bus = new TestBus(new Carrier(), view).provide(api);

    private void order(int count) {
        bus.fire(IntStream.rangeClosed(1, count).mapToObj(Ordered::new).toArray(Ordered[]::new));
    }

    @Test
    void aRateLetsDeliveriesBeginAsTheClockAdvances() {
        order(20);
        assertThat(api.calls).isOne();

        bus.advance(Duration.ofSeconds(2));

        assertThat(api.calls).isEqualTo(11);
    }

    @Test
    void throttlingUsesNoAttemptForAnHour() {
        bus.attempts(1);
        api.answer = order -> {
            throw new Throttled(Duration.ofMinutes(20), "429");
        };
        order(1);

        bus.advance(Duration.ofMinutes(59));
        bus.assertThatDead().isEmpty();
        bus.advance(Duration.ofMinutes(1));

        bus.assertThatDead().extracting(DeadLetter::attempts).containsExactly(1);
        assertThat(api.calls).isEqualTo(4);
    }

    @Test
    void aBreakerOpensProbesAndCloses() {
        api.answer = order -> {
            throw new IllegalStateException("down");
        };
        order(10);

        bus.advance(Duration.ofSeconds(20));
        assertThat(bus.isBreakerOpen("carrier")).isTrue();
        assertThat(api.calls).isEqualTo(3 + 5);
        api.answer = order -> {};
        bus.advance(Duration.ofSeconds(20));

        assertThat(bus.isBreakerOpen("carrier")).isFalse();
        bus.assertThatDelivered("carrier", Ordered.class).hasSize(10);
    }

    @Test
    void aRebuildClearsAndRunsAllHistory() {
        order(2);

        bus.rebuild("view");
        order(1);

        assertThat(view.rows).containsExactly("1 again", "2 again", "3");
        assertThatThrownBy(() -> bus.rebuild("carrier")).hasMessageContaining("no Rebuildable subscriber 'carrier'");
    }

    @Test
    void aFailureThatWaitsForItsRateFailsTheTest() {
        api.answer = order -> {
            throw new IllegalStateException("a bug");
        };
        order(1);

        assertThatThrownBy(() -> bus.afterEach(null)).hasMessageContaining("ordered has failed in carrier");
    }
}
