package no.hendelse.it.story;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Durations;
import no.hendelse.it.story.Steps.Step;

/** What happens in a story outside the database: the handlers' calls, the bridge's messages, and the faults. */
final class Witnessed {
    private static final long TIMEOUT = Durations.parse(Cast.TIMEOUT).toNanos();

    final Story story;

    /** The breaches that were plain as they happened. */
    final Queue<String> breaches = new ConcurrentLinkedQueue<>();

    /** By environment, the numbers that the bridge's broker has stored, with repeats. */
    final Map<Environment, Queue<Integer>> sent =
            Map.of(Environment.LIVE, new ConcurrentLinkedQueue<>(), Environment.SANDBOX, new ConcurrentLinkedQueue<>());

    private final Map<List<Object>, Call> running = new ConcurrentHashMap<>();
    private final Queue<List<Call>> overlaps = new ConcurrentLinkedQueue<>();
    private final Set<List<Object>> called = ConcurrentHashMap.newKeySet();
    private final Map<List<Object>, Integer> mendedUpTo = new ConcurrentHashMap<>();
    private final Map<List<Object>, Integer> erasedUpTo = new ConcurrentHashMap<>();
    private final Set<List<Object>> lingering = ConcurrentHashMap.newKeySet();
    private final NavigableSet<Long> cuts = new ConcurrentSkipListSet<>();

    final class Call implements AutoCloseable {
        private final List<Object> slot;
        private final int n;
        private final long began;
        private volatile long ended = Long.MAX_VALUE;

        private Call(List<Object> slot, int n, long began) {
            this.began = began;
            this.slot = slot;
            this.n = n;
        }

        /** Java cannot stop a call that has timed out or lost its connection, so another call may begin beside it. */
        private boolean wasGivenUp() {
            return ended - began > TIMEOUT || wasCutBetween(began - TIMEOUT, ended + TIMEOUT);
        }

        @Override
        public void close() {
            ended = System.nanoTime();
            running.remove(slot, this);
        }
    }

    Witnessed(Story story) {
        this.story = story;
    }

    /** @param handlerBegan for an event in a list, when the list's handler began, since the timeout is for the whole list */
    Call begin(Role role, Step step, Delivery delivery, long handlerBegan) {
        if (step.world() != Environment.current()) {
            breaches.add("two worlds: " + role + " got " + step + " in " + Environment.current());
        }
        if (step.n() <= erasedUpTo.getOrDefault(List.of(step.world(), step.key()), -1)
                && !role.is(Role.Trait.CONFIGURED)
                && !step.email().equals(Personal.ERASED)
                && !wasCutBetween(handlerBegan - TIMEOUT, System.nanoTime())) {
            breaches.add("erasure: " + role + " got " + step + " afterwards, as " + delivery);
        }
        Call call = new Call(
                List.of(step.world(), role, role.is(Role.Trait.SERIAL) ? "any key" : step.key()),
                step.n(),
                handlerBegan);
        Optional.ofNullable(running.put(call.slot, call)).ifPresent(earlier -> overlaps.add(List.of(earlier, call)));
        return call;
    }

    /** Makes the role's next call slow, and waits a moment for that call to begin, so that an operator's action meets it. */
    void awaitSlowCall(Role role, Environment world) {
        List<Object> next = List.of(role, world);
        Instant deadline = Instant.now().plusMillis(500);
        lingering.add(next);
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(5))
                .until(() -> !lingering.contains(next) || Instant.now().isAfter(deadline));
    }

    boolean isToBeSlow(Role role, Step step) {
        return lingering.remove(List.of(role, step.world()));
    }

    boolean isFirstCall(Role role, Step step) {
        return called.add(List.of(role, step.n()));
    }

    /** The events up to this number no longer have the troubles that last. */
    void mend(Role role, Environment world, int upTo) {
        mendedUpTo.put(List.of(role, world), upTo);
    }

    boolean isMended(Role role, Step step) {
        return step.n() <= mendedUpTo.getOrDefault(List.of(role, step.world()), -1);
    }

    void erased(Environment world, String key, int upTo) {
        erasedUpTo.put(List.of(world, key), upTo);
    }

    /** Notes that connections are being ended now. */
    void cut() {
        cuts.add(System.nanoTime());
    }

    private boolean wasCutBetween(long from, long to) {
        return !cuts.subSet(from, to).isEmpty();
    }

    List<String> overlaps() {
        return overlaps.stream()
                .filter(pair -> pair.stream().noneMatch(Call::wasGivenUp))
                .map(pair ->
                        "one at a time: " + pair.get(0).slot + " ran " + pair.get(1).n + " beside " + pair.get(0).n)
                .toList();
    }
}
