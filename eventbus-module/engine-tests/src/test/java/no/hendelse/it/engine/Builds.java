package no.hendelse.it.engine;

import jakarta.inject.Inject;
import java.time.Instant;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Subscriber;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents.Numbered;

/** The topics and subscribers of builds that differ, for nodes that run side by side or one after the other. */
final class Builds {
    private Builds() {}

    abstract static class Scripted {
        @Inject
        Script script;
    }

    /** What every build has. */
    static final class Common {
        @EventTopic(name = "work.inside")
        record Inside(@Key String key, int n) implements Numbered {}

        @EventTopic(name = "work.outside")
        record Outside(@Key String key, int n) implements Numbered {}

        @EventTopic(name = "work.shared")
        record Shared(@Key String key, int n) implements Numbered {}
    }

    static final class Usual {
        @Subscriber("worker")
        static class Worker extends Scripted {
            @Handles
            void on(Common.Inside event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("worker", event, envelope, delivery);
            }

            @Handles(external = true)
            void on(Common.Outside event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("worker", event, envelope, delivery);
            }
        }

        @Subscriber(value = "pool", concurrency = 2, retries = "300ms")
        static class Pool extends Scripted {
            @Handles
            void on(Common.Shared event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("pool", event, envelope, delivery);
            }
        }
    }

    /** Its worker orders per topic, and has no handler for {@code work.outside}. */
    static final class PerTopic {
        @Subscriber(value = "worker", order = Subscriber.Order.PER_TOPIC)
        static class Worker extends Scripted {
            @Handles
            void on(Common.Inside event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("worker", event, envelope, delivery);
            }
        }
    }

    static final class WithJob {
        @EventTopic(name = "work.errand")
        record Errand(@Key String key, int n) implements Numbered, Job {}

        @Subscriber("runner")
        static class Runner extends Scripted {
            @Handles
            void on(Errand job, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("runner", job, envelope, delivery);
            }
        }
    }

    static final class Daily {
        @EventTopic(name = "time.report", cron = "0 6 * * *")
        record Report(Instant dueAt) implements DomainEvent {}
    }

    static final class Weekly {
        @EventTopic(name = "time.report", cron = "0 6 * * 1")
        record Report(Instant dueAt) implements DomainEvent {}
    }

    static final class BrokenClock {
        @EventTopic(name = "time.broken", cron = "0 6 * * *")
        record Broken(Instant dueAt) implements DomainEvent {
            Broken {
                if (dueAt.isAfter(Instant.EPOCH)) {
                    throw new IllegalArgumentException("no such time");
                }
            }
        }
    }
}
