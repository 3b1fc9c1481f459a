package no.hendelse.bus.internal.bridge;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;

/**
 * Spares the routes that take nothing for now. Each try may leave a copy, as in the queue beside a full one. So a blocked
 * route gets one message after each rest, and twice as many each time that it has taken them all. One thread uses this.
 */
final class BlockedRoutes {
    private static final Duration FIRST_REST = Duration.ofSeconds(1);
    private static final Duration LONGEST_REST = Duration.ofMinutes(1);

    /** No wave is longer, so a route that has taken this many is well. */
    private static final int WIDEST = 512;

    private final Map<String, Block> blocks = new HashMap<>();
    private final InstantSource clock;

    /** @param width how many messages the route gets at a time, once it has rested */
    private record Block(Answer answer, Duration rest, Instant until, int width) {}

    BlockedRoutes(InstantSource clock) {
        this.clock = clock;
    }

    /** Returns a reply for each message, in their order. */
    List<Reply> publish(Transport.Publisher publisher, List<Outgoing> messages) throws Exception {
        Reply[] replies = new Reply[messages.size()];
        Map<String, Deque<Integer>> unsent = new LinkedHashMap<>();
        for (int i = 0; i < replies.length; i++) {
            unsent.computeIfAbsent(publisher.routeOf(messages.get(i)), route -> new ArrayDeque<>())
                    .add(i);
        }
        while (!unsent.isEmpty()) {
            Map<Integer, String> round = new TreeMap<>();
            unsent.forEach((route, waiting) -> {
                Block block = blocks.get(route);
                if (block != null && block.until().isAfter(clock.instant())) {
                    waiting.forEach(i -> replies[i] = held(block));
                    waiting.clear();
                }
                for (int room = block == null ? waiting.size() : block.width();
                        room > 0 && !waiting.isEmpty();
                        room--) {
                    round.put(waiting.removeFirst(), route);
                }
            });
            unsent.values().removeIf(Deque::isEmpty);
            if (!round.isEmpty()) {
                send(publisher, messages, round, replies);
            }
        }
        return List.of(replies);
    }

    /** @param round the routes of the messages to send, by their places in the list */
    private void send(
            Transport.Publisher publisher, List<Outgoing> messages, Map<Integer, String> round, Reply[] replies)
            throws Exception {
        List<Answer> answers =
                publisher.publish(round.keySet().stream().map(messages::get).toList());
        if (answers.size() != round.size()) {
            throw new IllegalStateException(
                    "The transport gave " + answers.size() + " answers for " + round.size() + " messages");
        }
        Map<String, Answer> blocked = new HashMap<>();
        Map<String, Integer> stored = new HashMap<>();
        Iterator<Answer> next = answers.iterator();
        round.forEach((i, route) -> {
            replies[i] = new Reply(next.next());
            if (replies[i].is(Answer.Kind.BLOCKED)) {
                blocked.put(route, replies[i].answer());
            } else if (replies[i].is(Answer.Kind.STORED)) {
                stored.merge(route, 1, Integer::sum);
            }
        });
        stored.forEach(this::widen);
        blocked.forEach(this::block);
        round.forEach((i, route) -> {
            if (replies[i].is(Answer.Kind.BLOCKED)) {
                replies[i] = held(requireNonNull(blocks.get(route)));
            }
        });
    }

    private void widen(String route, int stored) {
        blocks.computeIfPresent(
                route,
                (same, block) -> block.width() + stored >= WIDEST
                        ? null
                        : new Block(block.answer(), Duration.ZERO, Instant.EPOCH, block.width() + stored));
    }

    private void block(String route, Answer answer) {
        Block before = blocks.get(route);
        Duration rest = before == null || before.rest().isZero()
                ? FIRST_REST
                : Collections.min(List.of(before.rest().multipliedBy(2), LONGEST_REST));
        blocks.put(route, new Block(answer, rest, clock.instant().plus(rest), 1));
    }

    private Reply held(Block block) {
        return new Reply(
                block.answer(), Collections.max(List.of(Duration.between(clock.instant(), block.until()), FIRST_REST)));
    }
}
