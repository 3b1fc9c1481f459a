package no.hendelse.it.story;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import no.hendelse.bus.Channel;
import no.hendelse.bus.Completion;
import no.hendelse.bus.ComputedTopics;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Maps;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Received;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.spi.stored.Outlet;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Json;
import no.hendelse.it.story.Steps.Step;

/** The subscribers that stand for each {@link Role}. The {@link Stage} decides what their handlers do. */
final class Cast {
    static final String TIMEOUT = "1s";
    static final String RETRIES = "50ms,50ms";

    private Cast() {}

    abstract static class Actor implements ComputedTopics {
        @Inject
        Stage stage;

        String name() {
            return getClass().getAnnotation(Subscriber.class).value();
        }

        @Override
        public Collection<String> topics() {
            return stage.topicsOf(name());
        }
    }

    abstract static class Inside extends Actor {
        @Handles
        void on(Step step, Delivery delivery) throws InterruptedException {
            stage.call(name(), step, delivery);
            stage.keep(name(), step, delivery);
        }
    }

    abstract static class Outside extends Actor {
        @Handles(external = true)
        Completion on(Step step, Delivery delivery) throws InterruptedException {
            stage.call(name(), step, delivery);
            return () -> stage.keep(name(), step, delivery);
        }
    }

    @Subscriber(value = "witness", batch = 50, timeout = TIMEOUT, retries = RETRIES)
    static class Witness extends Inside {}

    @Subscriber(value = "serial", timeout = TIMEOUT, retries = RETRIES)
    static class Serial extends Inside {}

    @Subscriber(value = "pool", concurrency = 3, timeout = TIMEOUT, retries = RETRIES)
    static class Pool extends Inside {}

    @Subscriber(value = "batch", batch = 50, timeout = TIMEOUT, retries = RETRIES)
    static class Batch extends Inside {}

    @Subscriber(value = "pool-batch", concurrency = 2, batch = 20, timeout = TIMEOUT, retries = RETRIES)
    static class PoolBatch extends Inside {}

    @Subscriber(value = "topical", order = Subscriber.Order.PER_TOPIC, batch = 5, timeout = TIMEOUT, retries = RETRIES)
    static class Topical extends Inside {}

    @Subscriber(value = "caller", timeout = TIMEOUT, retries = RETRIES)
    static class Caller extends Outside {}

    @Subscriber(value = "callers", concurrency = 3, timeout = TIMEOUT, retries = RETRIES)
    static class Callers extends Outside {}

    @Subscriber(value = "metered", rate = "500/s", timeout = TIMEOUT, retries = RETRIES)
    static class Metered extends Inside {}

    @Subscriber(value = "guarded", concurrency = 2, breaker = 3, timeout = TIMEOUT, retries = RETRIES)
    static class Guarded extends Outside {}

    @Subscriber(value = "fuse", order = Subscriber.Order.PER_TOPIC, breaker = 1, timeout = TIMEOUT, retries = RETRIES)
    static class Fuse extends Inside {}

    @Subscriber(value = "view", batch = 50, timeout = TIMEOUT, retries = RETRIES)
    static class View extends Inside implements Rebuildable {
        @Override
        public void clear() {
            stage.clear(name());
        }
    }

    @Subscriber(value = "remote-view", timeout = TIMEOUT, retries = RETRIES)
    static class RemoteView extends Outside implements Rebuildable {
        @Override
        public void clear() {
            stage.clear(name());
        }
    }

    @Subscriber(value = "lists", timeout = TIMEOUT, retries = RETRIES)
    static class Lists extends Actor {
        @Handles
        void on(List<Received<Step>> all) throws InterruptedException {
            long began = System.nanoTime();
            for (Received<Step> one : all) {
                stage.call(name(), one.event(), one.delivery(), began);
                stage.keep(name(), one.event(), one.delivery());
            }
        }
    }

    abstract static class OutsideList extends Actor {
        /** It fails events with an even number one by one, and the whole list for an odd number. */
        @Handles(external = true)
        Completion on(List<Received<Step>> all) throws InterruptedException {
            long began = System.nanoTime();
            List<Received<Step>> done = new ArrayList<>();
            for (Received<Step> one : all) {
                try {
                    stage.call(name(), one.event(), one.delivery(), began);
                    done.add(one);
                } catch (RuntimeException e) {
                    if (one.event().n() % 2 == 1) {
                        throw e;
                    }
                    one.fail(e);
                }
            }
            return () -> done.forEach(one -> stage.keep(name(), one.event(), one.delivery()));
        }
    }

    @Subscriber(value = "bulk-callers", concurrency = 2, timeout = TIMEOUT, retries = RETRIES)
    static class BulkCallers extends OutsideList {}

    @Subscriber(value = "guarded-bulk", rate = "200/s", breaker = 2, timeout = TIMEOUT, retries = RETRIES)
    static class GuardedBulk extends OutsideList {}

    /** Sends for a subscriber that is a row, as the endpoints' sender does. */
    @ApplicationScoped
    static class Endpoint implements Outlet {
        @Inject
        Stage stage;

        @Override
        public String prefix() {
            return "outlet.";
        }

        @Override
        public Duration timeout() {
            return Durations.parse(TIMEOUT);
        }

        @Override
        public Completion send(String subscriber, Outgoing event, Delivery delivery) {
            Step step = Json.MAPPER.treeToValue(event.masked().data(), Steps.Rare.class);
            try {
                stage.call(subscriber, step, delivery);
            } catch (InterruptedException e) {
                throw new IllegalStateException("scripted hang", e);
            }
            return () -> stage.keep(subscriber, step, delivery);
        }
    }

    /** The bridge's channel. Its mapper is the host's code, and so can fail as a handler can. */
    @Channel(name = "story")
    static class Mapper {
        @Inject
        Stage stage;

        record Sent(String key, int n) {}

        @Maps
        Sent map(Step step) throws InterruptedException {
            stage.map(step);
            return new Sent(step.key(), step.n());
        }
    }
}
