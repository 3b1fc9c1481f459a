package no.hendelse.it.faults.node;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.store.Databases;

/**
 * Four subscribers that each insert a row, with no guard of their own against a repeat. Some first and second attempts
 * fail, and the third is the last, so an outage that used up an attempt would make a dead letter.
 */
public final class Effects {
    public static final String PLANNED = "A planned failure";
    public static final List<String> SUBSCRIBERS = List.of("serial", "parallel", "outside", "view");

    private Effects() {}

    abstract static class Writer {
        @Inject
        Databases databases;

        void write(String subscriber, Counted event, Delivery delivery) {
            databases
                    .current()
                    .sql("insert into effects (subscriber, key, n, token) values (:subscriber, :key, :n, :token)")
                    .with("subscriber", subscriber)
                    .with("key", event.key())
                    .with("n", event.n())
                    .with("token", event.token())
                    .update();
            if (delivery.attempt() < 3
                    && Math.floorMod((subscriber + event.key() + event.n()).hashCode(), 50 * delivery.attempt()) == 0) {
                throw new IllegalStateException(PLANNED);
            }
        }
    }

    @Subscriber(value = "serial", retries = "10ms,10ms", timeout = "20s", batch = 10)
    static class Serial extends Writer {
        @Handles
        void on(Counted event, Delivery delivery) {
            write("serial", event, delivery);
        }
    }

    @Subscriber(value = "parallel", retries = "10ms,10ms", timeout = "20s", concurrency = 3, batch = 10)
    static class Parallel extends Writer {
        @Handles
        void on(Counted event, Delivery delivery) {
            write("parallel", event, delivery);
        }
    }

    @Subscriber(value = "outside", retries = "10ms,10ms", timeout = "8s", concurrency = 2)
    static class Outside extends Writer {
        @Handles(external = true)
        Completion on(Counted event, Delivery delivery) {
            return () -> write("outside", event, delivery);
        }
    }

    /** The harness rebuilds it, and its rows must then pass the same checks as the others'. */
    @Subscriber(value = "view", retries = "10ms,10ms", timeout = "2m", batch = 10)
    static class View extends Writer implements Rebuildable {
        private static final String MIDWAY =
                "select trap from control where (select count(*) from effects where subscriber = 'view') = 50";

        @Handles
        void on(Counted event, Delivery delivery) throws IOException {
            write("view", event, delivery);
            Optional<String> trap = delivery.backfill()
                    ? databases.current().sql(MIDWAY).first(row -> row.getString(1))
                    : Optional.empty();
            if (trap.isPresent()) {
                Scene.Actor.waitOnce(Path.of(trap.get()));
            }
        }

        @Override
        public void clear() {
            databases
                    .current()
                    .sql("delete from effects where subscriber = 'view'")
                    .update();
        }
    }
}
