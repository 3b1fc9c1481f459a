package no.hendelse.it.story;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded stories in which the engine's features meet each other, an operator and faults, on two nodes.
 * {@code -Dstory.seeds=1-60} picks the stories, and {@code -Dstory.events} and {@code -Dstory.faults} set the size of each.
 */
class StoryTest {
    private static final int EVENTS = Integer.getInteger("story.events", 600);
    private static final int FAULTS = Integer.getInteger("story.faults", 4);

    static LongStream seeds() {
        return Stream.of(System.getProperty("story.seeds", "4-5").split(","))
                .map(range -> range.strip().split("-", 2))
                .flatMapToLong(
                        ends -> LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1])));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyGuaranteeHolds(long seed) throws Exception {
        Story story = Story.draw(seed, EVENTS, FAULTS);
        long began = System.nanoTime();
        try (Play play = new Play(story)) {
            List<String> breaches = play.run();
            System.out.printf(
                    "Story %d: %d events, %d deliveries in turns, %d faults, %d breaches, %.1f s%n",
                    seed,
                    countInBothWorlds("story_fired"),
                    countInBothWorlds("eventbus.outbox_deliveries where turn is not null"),
                    story.turns().stream()
                            .filter(turn -> turn.action().isFault())
                            .count(),
                    breaches.size(),
                    (System.nanoTime() - began) / 1e9);
            assertThat(breaches).isEmpty();
        } catch (Exception | AssertionError e) {
            throw new AssertionError(
                    "-Dstory.seeds=%d -Dstory.events=%d -Dstory.faults=%d plays %s%n%s"
                            .formatted(seed, EVENTS, FAULTS, story, e.getMessage()),
                    e);
        }
    }

    private static int countInBothWorlds(String rows) {
        return Stream.of(Environment.values())
                .mapToInt(world -> Integer.parseInt(
                        Play.sql(world, "select count(*) from " + rows).get(0)))
                .sum();
    }
}
