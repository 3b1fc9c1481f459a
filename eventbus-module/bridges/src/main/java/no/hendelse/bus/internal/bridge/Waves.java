package no.hendelse.bus.internal.bridge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.Handler.Input;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.errors.AttemptFailed;
import org.jspecify.annotations.Nullable;

/** A bridge's export, as the handler of a list. It sends in waves with one event for each key, so no event overtakes one that fails. */
record Waves(BridgeSettings bridge, String source, Exporter exporter, Catalog catalog, RequestScope requests)
        implements Handler.Body {
    /** No further event of a list is packed after this long. */
    private static final Duration FOR_WAVES = Duration.ofSeconds(3);

    /** The time for one list, with a last wave that the broker never answers. */
    static final Duration TIMEOUT = FOR_WAVES.plus(Exporter.PATIENCE).plusSeconds(2);

    @Override
    public boolean isReady() {
        return exporter.isReady();
    }

    @Override
    public @Nullable Completion call(List<? extends Input> events) {
        Map<Object, Deque<Input>> byKey = new LinkedHashMap<>();
        events.forEach(event -> byKey.computeIfAbsent(
                        requireNonNullElse(event.envelope().key(), event), key -> new ArrayDeque<>())
                .add(event));
        Map<Input, Answer.Kind> answers = new HashMap<>();
        long began = System.nanoTime();
        while (!byKey.isEmpty() && isWithin(FOR_WAVES, began) && exporter.isReady()) {
            send(byKey.values().stream().map(Deque::getFirst).toList(), began, answers);
            byKey.values().removeIf(queue -> answers.get(queue.removeFirst()) != Answer.Kind.STORED || queue.isEmpty());
        }
        events.stream()
                .filter(event -> answers.getOrDefault(event, Answer.Kind.LATER) == Answer.Kind.LATER)
                .forEach(Input::putOff);
        return null;
    }

    private void send(List<Input> wave, long began, Map<Input, Answer.Kind> answers) {
        Map<Input, Outgoing> packed = new LinkedHashMap<>();
        wave.stream().takeWhile(event -> isWithin(FOR_WAVES, began)).forEachOrdered(event -> {
            Contents contents = event.contents();
            try {
                packed.put(event, requests.call(() -> AttemptFailed.unchecked(() -> pack(event, contents))));
            } catch (Exception | Error e) {
                event.fail(e);
                answers.put(event, Answer.Kind.REFUSED);
            }
        });
        // After a mapper that outlasted the timeout, another thread has these deliveries.
        if (packed.isEmpty() || !isWithin(TIMEOUT, began)) {
            return;
        }
        Iterator<Answer> replies = exporter.send(List.copyOf(packed.values())).iterator();
        for (Input event : packed.keySet()) {
            Answer answer = replies.next();
            answers.put(event, answer.kind());
            if (answer.kind() == Answer.Kind.REFUSED) {
                event.fail(new Refusal(answer.reason()));
            }
        }
    }

    /** A channel's mapper is the host's code, so it gets a request scope and the event's context, as a handler would. */
    private Outgoing pack(Input event, Contents contents) throws Exception {
        Envelope envelope = event.envelope();
        Export export = requireNonNull(bridge.exports().get(envelope.topic()));
        try (AutoCloseable unusedContext = export.exported().isMapped() ? catalog.restoreContext(contents) : () -> {}) {
            CloudEvent message = export.toCloudEvent(envelope, contents, source);
            return new Outgoing(
                    bridge.destinationOf(envelope.topic()),
                    envelope.id() + ":" + bridge.name() + ":" + event.position(),
                    message);
        }
    }

    private static boolean isWithin(Duration time, long began) {
        return System.nanoTime() - began < time.toNanos();
    }
}
