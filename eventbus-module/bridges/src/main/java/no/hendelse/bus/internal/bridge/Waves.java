package no.hendelse.bus.internal.bridge;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.Completion;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.Handler.Input;
import org.jspecify.annotations.Nullable;

/** A bridge's export, as the handler of a list. It sends in waves with one event for each key, so no event overtakes one that fails. */
record Waves(Packer packer, Exporter exporter, Obstacles obstacles) implements Handler.Body {
    /** No further event of a list is packed after this long. */
    private static final Duration FOR_WAVES = Duration.ofSeconds(3);

    /** The time for one list, with a last wave that the broker never answers. */
    static final Duration TIMEOUT = FOR_WAVES.plus(Exporter.PATIENCE).plusSeconds(2);

    private record Sent(String destination, Reply reply) {}

    @Override
    public boolean isReady() {
        return exporter.isReady();
    }

    @Override
    public Completion call(List<? extends Input> events) {
        long began = System.nanoTime();
        Map<Object, Deque<Input>> byKey = new LinkedHashMap<>();
        events.forEach(event -> byKey.computeIfAbsent(
                        requireNonNullElse(event.envelope().key(), event), key -> new ArrayDeque<>())
                .add(event));
        Map<String, String> paths = packer.pathsOf(events);
        Map<Input, Sent> sent = new LinkedHashMap<>();
        Set<Input> unsent = new HashSet<>(events);
        while (!byKey.isEmpty() && isWithin(FOR_WAVES, began) && exporter.isReady()) {
            Map<Input, Outgoing> wave = new LinkedHashMap<>();
            byKey.values().stream()
                    .map(Deque::getFirst)
                    .takeWhile(event -> isWithin(FOR_WAVES, began))
                    .forEachOrdered(event -> {
                        unsent.remove(event);
                        packer.pack(event, paths).ifPresent(message -> wave.put(event, message));
                    });
            // After a mapper that outlasted the timeout, another thread has these deliveries.
            if (!isWithin(TIMEOUT, began)) {
                unsent.addAll(wave.keySet());
            } else if (!wave.isEmpty()) {
                send(wave, sent);
            }
            byKey.values().removeIf(queue -> !isStored(sent.get(queue.removeFirst())) || queue.isEmpty());
        }
        unsent.forEach(event -> event.putOff(Duration.ZERO));
        return conclude(sent);
    }

    private void send(Map<Input, Outgoing> wave, Map<Input, Sent> sent) {
        Iterator<Reply> replies = exporter.send(List.copyOf(wave.values())).iterator();
        wave.forEach((event, message) -> {
            Reply reply = replies.next();
            sent.put(event, new Sent(message.destination(), reply));
            if (reply.is(Answer.Kind.REFUSED)) {
                event.fail(new Refusal(reply.answer().reason()));
            } else if (!reply.is(Answer.Kind.STORED)) {
                event.putOff(reply.rest());
            }
        });
    }

    /** Notes an obstacle for each destination that has one. Returns what ends the others' refusals, as their deliveries settle. */
    private Completion conclude(Map<Input, Sent> sent) {
        Set<String> open = sent.values().stream()
                .filter(Waves::isStored)
                .map(Sent::destination)
                .collect(Collectors.toSet());
        Set<List<Object>> noted = new HashSet<>();
        sent.forEach((event, one) -> {
            Answer answer = one.reply().answer();
            // A destination that refuses one message and takes others has no trouble.
            boolean isObstacle =
                    one.reply().is(Answer.Kind.REFUSED) ? !open.contains(one.destination()) : !isStored(one);
            if (isObstacle && noted.add(List.of(one.destination(), answer.kind()))) {
                obstacles.add(one.destination(), event.position(), answer);
                exporter.expect(Link.State.after(answer));
            }
        });
        return () -> {
            obstacles.endRefusals(open);
            if (noted.isEmpty()) {
                obstacles.database().afterCommit(() -> exporter.expect(Link.State.CONNECTED));
            }
        };
    }

    private static boolean isStored(@Nullable Sent sent) {
        return sent != null && sent.reply().is(Answer.Kind.STORED);
    }

    private static boolean isWithin(Duration time, long began) {
        return System.nanoTime() - began < time.toNanos();
    }
}
