package no.hendelse.bus.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Channel;
import no.hendelse.bus.Completion;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Received;
import no.hendelse.bus.Subscriber;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake is reported with its class and its fix. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // Found by reflection.
class CatalogTest {
    @EventTopic(name = "fine")
    record Fine() implements DomainEvent {}

    private static void assertMistake(String message, Class<?>... types) {
        Map<Boolean, List<Class<?>>> isEvent =
                Stream.of(types).collect(Collectors.partitioningBy(Catalog::looksLikeEvent));
        assertThatThrownBy(() -> new Catalog(isEvent.get(true), isEvent.get(false), type -> type, true))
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
        assertMistake("both have the name 'a'", First.class, Second.class);
        assertMistake("has no handler", Idle.class);
        assertMistake("retries: 'soon' is not a duration", BadRetries.class);
        assertMistake("is not more than zero", NoTime.class);
        assertMistake("must have concurrency 1", BothWays.class);
    }

    @Test
    void inPatternsChannelsJobsAndSchedules() {
        @Subscriber("a")
        class Misspelt {
            @Handles(topics = "fien.*")
            void on(DomainEvent event) {}
        }
        @Subscriber("a")
        class Overlapping {
            @Handles(topics = "fine")
            void one(DomainEvent event) {}

            @Handles(topics = "f*")
            void other(DomainEvent event) {}
        }
        @Subscriber(value = "a", channel = "nowhere")
        class NoChannel extends HandlesFine {}
        @Channel(name = "empty")
        class EmptyChannel {}
        @EventTopic(name = "a")
        record Orphan() implements Job {}
        @EventTopic(name = "a", cron = "daily")
        record BadCron(Instant dueAt) implements DomainEvent {}
        @EventTopic(name = "a", cron = "0 6 * * *")
        record NoMoment() implements DomainEvent {}

        assertMistake("'fien.*', which matches none of the topics: fine", Misspelt.class, Fine.class);
        assertMistake("two handlers for fine", Overlapping.class, Fine.class);
        assertMistake("which no @Channel declares", NoChannel.class);
        assertMistake("has no topics", EmptyChannel.class);
        assertMistake("is a job with 0 handlers", Orphan.class);
        assertMistake("Write minute, hour, day, month and weekday", BadCron.class);
        assertMistake("give it one component", NoMoment.class);
    }

    @ParameterizedTest
    @CsvSource({
        "2027-03-01T05:59:59.999Z, 2027-02-28T06:00:00Z, 2027-03-01T06:00:00Z",
        "2027-03-01T06:00:00Z, 2027-03-01T06:00:00Z, 2027-03-02T06:00:00Z",
        "2027-03-01T06:00:04.500Z, 2027-03-01T06:00:00Z, 2027-03-02T06:00:00Z"
    })
    void aMomentBelongsToExactlyOneSideOfAnyTime(Instant now, Instant latest, Instant next) {
        record Daily(Instant dueAt) implements DomainEvent {}
        Recurrence daily = new Recurrence(Daily.class, "0 6 * * *", ZoneOffset.UTC);

        assertThat(daily.latest(now)).isEqualTo(new Daily(latest));
        assertThat(daily.nextAfter(now)).isEqualTo(next);
    }

    @Test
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

        @Subscriber("a")
        class PlainList {
            @Handles
            void on(List<Fine> events) {}
        }
        @Subscriber("a")
        class ListAndEnvelope {
            @Handles
            void on(List<Received<Fine>> events, Envelope envelope) {}
        }

        assertMistake("must be a List<Received<EVENT>>", PlainList.class);
        assertMistake("must be a List<Received<EVENT>>", ListAndEnvelope.class);
        assertMistake("again and on are two handlers for fine", Twice.class);
        assertMistake("Remove private", Hidden.class);
        assertMistake("@EventTopic record as its first parameter", NoEvent.class);
        assertMistake("only an Envelope and a Delivery", OddParameter.class);
        assertMistake("must return void", LostCompletion.class);
        assertMistake("Remove @Transactional", CommitsApart.class);
        assertMistake("Remove @Transactional", HoldsAConnection.class);
    }
}
