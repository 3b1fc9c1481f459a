package no.hendelse.it.story;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.it.bus.fixture.Producer;
import no.hendelse.it.story.Steps.Step;

/** Fires a story's events from two threads. Each transaction stores a business row for each event, and some roll back. */
final class Producers {
    private static final int THREADS = 2;
    private static final String BUSINESS_ROWS =
            "insert into story_fired select * from unnest(:rows::text[]::story_fired[])";

    private final Story story;
    private final Troupe troupe;
    private final AtomicInteger numbers = new AtomicInteger();
    private final AtomicInteger inBursts = new AtomicInteger();
    private final Map<String, Integer> lastCommitted = new ConcurrentHashMap<>();

    Producers(Story story, Troupe troupe) {
        this.story = story;
        this.troupe = troupe;
    }

    /** Begins to fire this share of the story's events. Each key belongs to one thread, so its order is that of its numbers. */
    CompletableFuture<Void> fire(int share, int shares) {
        int upTo = (int) ((long) story.events() * (share + 1) / shares);
        return CompletableFuture.allOf(IntStream.range(0, THREADS)
                .mapToObj(thread -> CompletableFuture.runAsync(
                        () -> {
                            Random random = new Random((story.seed() * shares + share) * THREADS + thread);
                            while (numbers.get() - inBursts.get() < upTo) {
                                fireSome(random, thread);
                            }
                        },
                        task -> new Thread(task).start()))
                .toArray(CompletableFuture[]::new));
    }

    private void fireSome(Random random, int thread) {
        Environment world = Story.worldOf(random);
        List<Step> steps = IntStream.rangeClosed(0, random.nextInt(Math.max(4, story.events() / 250)))
                .mapToObj(i -> Steps.of(
                        story.topicOf(random),
                        "k" + (random.nextInt(story.keys() / THREADS) * THREADS + thread),
                        numbers.incrementAndGet(),
                        world))
                .toList();
        commit(
                steps,
                List.of("north", "south", "none").get(random.nextInt(3)),
                random.nextInt(2),
                random.nextInt(25) == 0);
    }

    /** Fires somewhat more than this many events for one tenant, and then some for two others, on keys that the threads do not use. */
    void burst(Environment world, String topic, int size) {
        Map.of("north", size + 20, "south", 15, "none", 5).entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .forEach(part -> {
                    inBursts.addAndGet(part.getValue());
                    List<Step> steps = IntStream.generate(numbers::incrementAndGet)
                            .limit(part.getValue())
                            .mapToObj(n -> Steps.of(topic, "burst" + n % (4 * story.keys()), n, world))
                            .toList();
                    commit(steps, part.getKey(), part.getValue() % 2, false);
                });
    }

    /** Fires one event on a key of its own. Returns its number, or nothing if a fault came in the way. */
    Optional<Integer> fireMarker(Environment world) {
        int n = numbers.incrementAndGet();
        return Optional.of(n)
                .filter(next -> commit(List.of(Steps.of(Steps.RARE, "marker" + n, n, world)), "none", 0, false));
    }

    private boolean commit(List<Step> steps, String tenant, int preferredNode, boolean rollsBack) {
        Steps.Callers.ASKING.set(tenant.equals("none") ? null : new Steps.Caller(tenant));
        Environment world = steps.get(0).world();
        List<String> rows = steps.stream()
                .map(step -> "(" + step.n() + "," + step.topic() + "," + step.key() + "," + tenant + ")")
                .toList();
        try {
            troupe.on(
                    preferredNode,
                    node -> world.run(() -> node.get(Producer.class).inTransaction(() -> {
                        node.get(Databases.class)
                                .current()
                                .sql(BUSINESS_ROWS)
                                .with("rows", rows)
                                .update();
                        node.get(Producer.class).fire(steps.toArray(Step[]::new));
                        if (rollsBack) {
                            throw new IllegalStateException("rolled back");
                        }
                    })));
            steps.forEach(step -> lastCommitted.put(world + step.key(), step.n()));
            return true;
        } catch (Exception rolledBackOrCut) {
            // The business rows say whether it committed.
            return false;
        }
    }

    int lastCommitted(Environment world, String key) {
        return lastCommitted.getOrDefault(world + key, 0);
    }

    int lastNumber() {
        return numbers.get();
    }
}
