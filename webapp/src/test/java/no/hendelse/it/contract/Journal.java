package no.hendelse.it.contract;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.Envelope;

/** Every call of a handler in the current test, and what the test has them do. */
@ApplicationScoped
class Journal {
    record Call(String subscriber, Object event, Envelope envelope, Shop.Asker asker) {}

    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private final Map<String, Consumer<Object>> behaviours = new ConcurrentHashMap<>();

    void handle(String subscriber, Object event, Envelope envelope) {
        calls.add(new Call(subscriber, event, envelope, Shop.Askers.CURRENT.get()));
        behaviours.getOrDefault(subscriber, nothing -> {}).accept(event);
    }

    /** It is noted as if a subscriber of that name had been called. */
    void observe(@Observes Discarded discarded) {
        handle("discards", discarded, discarded.envelope());
    }

    void on(String subscriber, Consumer<Object> behaviour) {
        behaviours.put(subscriber, behaviour);
    }

    void failOn(String subscriber, Object event, RuntimeException failure) {
        on(subscriber, handled -> {
            if (handled.equals(event)) {
                throw failure;
            }
        });
    }

    List<Call> calls(String subscriber) {
        return calls.stream()
                .filter(call -> call.subscriber().equals(subscriber))
                .toList();
    }

    List<Object> events(String subscriber) {
        return calls(subscriber).stream().map(Call::event).toList();
    }

    void reset() {
        calls.clear();
        behaviours.clear();
    }
}
