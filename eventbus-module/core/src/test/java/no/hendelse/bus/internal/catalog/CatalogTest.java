package no.hendelse.bus.internal.catalog;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Completion;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Subscriber;
import org.junit.jupiter.api.Test;

/** Each mistake is reported with its class and its fix. */
class CatalogTest {
    @EventTopic(name = "fine")
    record Fine() implements DomainEvent {}

    private static void assertMistake(String message, Class<?>... types) {
        Map<Boolean, List<Class<?>>> isEvent =
                Stream.of(types).collect(Collectors.partitioningBy(Catalog::looksLikeEvent));
        assertThatThrownBy(() -> new Catalog(isEvent.get(true), isEvent.get(false), type -> type))
                .hasMessageContaining(types[0].getName())
                .hasMessageContaining(message);
    }

    abstract static class HandlesFine {
        @Handles
        void on(Fine event) {}
    }

    @Test
    void inTopics() {
        @EventTopic(name = "a")
        class NoRecord implements DomainEvent {}
        @EventTopic(name = "a")
        record NoEvent() {}
        @EventTopic(name = "fine")
        record Twin() implements DomainEvent {}
        @EventTopic(name = "a")
        record TwoKeys(@Key String a, @Key String b) implements DomainEvent {}
        @EventTopic(name = "a")
        record OddKey(@Key Object a) implements DomainEvent {}
        @EventTopic(name = "a")
        record PersonalKey(@Key @Personal String a) implements DomainEvent {}

        assertMistake("make it a record that implements DomainEvent", NoRecord.class);
        assertMistake("make it a record that implements DomainEvent", NoEvent.class);
        assertMistake("both declare the topic fine", Twin.class, Fine.class);
        assertMistake("Keep one", TwoKeys.class);
        assertMistake("Mark a String, UUID, long, int or enum", OddKey.class);
        assertMistake("the envelope is never masked", PersonalKey.class);
    }

    @Test
    void inSubscribers() {
        @Subscriber("My Ledger")
        class BadName extends HandlesFine {}
        @Subscriber("a")
        class First extends HandlesFine {}
        @Subscriber("a")
        class Second extends HandlesFine {}
        @Subscriber("a")
        class Idle {}
        @Subscriber(value = "a", retries = "1m,soon")
        class BadRetries extends HandlesFine {}
        @Subscriber(value = "a", timeout = "0s")
        class NoTime extends HandlesFine {}
        @Subscriber(value = "a", order = Subscriber.Order.PER_TOPIC, concurrency = 2)
        class BothWays extends HandlesFine {}

        assertMistake("lower-case letters", BadName.class);
        assertMistake("are both named 'a'", First.class, Second.class);
        assertMistake("has no handler", Idle.class);
        assertMistake("retries: 'soon' is not a duration", BadRetries.class);
        assertMistake("Use more than zero", NoTime.class);
        assertMistake("Drop one of them", BothWays.class);
    }

    @Test
    @SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // Found by reflection.
    void inHandlers() {
        @Subscriber("a")
        class Twice extends HandlesFine {
            @Handles
            void again(Fine event) {}
        }
        @Subscriber("a")
        class Hidden {
            @Handles
            private void on(Fine event) {}
        }
        @Subscriber("a")
        class NoEvent {
            @Handles
            void on(String text) {}
        }
        @Subscriber("a")
        class OddParameter {
            @Handles
            void on(Fine event, String text) {}
        }
        @Subscriber("a")
        class LostCompletion {
            @Handles
            Completion on(Fine event) {
                return () -> {};
            }
        }
        @Subscriber("a")
        class CommitsApart {
            @Handles
            @Transactional(Transactional.TxType.REQUIRES_NEW)
            void on(Fine event) {}
        }
        @Subscriber("a")
        @Transactional
        class HoldsAConnection {
            @Handles(external = true)
            void on(Fine event) {}
        }

        assertMistake("two handlers for fine", Twice.class);
        assertMistake("Remove private", Hidden.class);
        assertMistake("@EventTopic record as its first parameter", NoEvent.class);
        assertMistake("only an Envelope and a Delivery", OddParameter.class);
        assertMistake("must return void", LostCompletion.class);
        assertMistake("Remove @Transactional", CommitsApart.class);
        assertMistake("Remove @Transactional", HoldsAConnection.class);
    }
}
