package no.hendelse.it.faults.node;

import jakarta.inject.Inject;
import java.util.List;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.store.Databases;

/**
 * Three subscribers that each insert a row, with no guard of their own against a repeat. Some first and second attempts
 * fail, and the third is the last, so an outage that used up an attempt would make a dead letter.
 */
public final class Effects {
    public static final String PLANNED = "A planned failure";
    public static final List<String> SUBSCRIBERS = List.of("serial", "parallel", "outside");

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
}
