package no.hendelse.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RawBodyTest {
    private static void assertBusy(Runnable attempt) {
        assertThatThrownBy(attempt::run).isInstanceOfSatisfying(Problem.class, problem -> {
            assertThat(problem.getResponse().getStatus()).isEqualTo(503);
            assertThat(problem.getResponse().getHeaderString("Retry-After")).isEqualTo("1");
        });
    }

    private static BodyMemory.Buffer filled(BodyMemory memory, int size) {
        BodyMemory.Buffer buffer = memory.buffer();
        InputStream input = new ByteArrayInputStream(new byte[size]);
        try {
            while (buffer.readFrom(input)) {
                assertThat(buffer.size()).isPositive();
            }
        } catch (IOException e) {
            throw new AssertionError(e);
        }
        return buffer;
    }

    @Test
    void aSenderHasItsShareOfTheSeatsAndAllTogetherHaveTheRoom() {
        WaitingRoom room = new WaitingRoom(3, 2);
        List<String> seated = new ArrayList<>();

        room.whileSeated(
                "a",
                () -> room.whileSeated("a", () -> {
                    assertBusy(() -> room.whileSeated("a", () -> seated.add("a third of a")));
                    room.whileSeated("b", () -> {
                        seated.add("b");
                        assertBusy(() -> room.whileSeated("c", () -> seated.add("c")));
                    });
                }));
        room.whileSeated("a", () -> room.whileSeated("a", () -> seated.add("a again")));

        assertThat(seated).containsExactly("b", "a again");
    }

    @Test
    void largeBodiesThatFillTheMemoryKeepOutOnlyOtherLargeOnesUntilTheyAreReleased() {
        BodyMemory memory = new BodyMemory(1000);
        BodyMemory.Buffer large = filled(memory, BodyMemory.UNCOUNTED + 1000);

        assertThat(filled(memory, BodyMemory.UNCOUNTED).bytes()).hasSize(BodyMemory.UNCOUNTED);
        assertBusy(() -> filled(memory, BodyMemory.UNCOUNTED + 1));
        large.release();
        assertThat(filled(memory, BodyMemory.UNCOUNTED + 1000).bytes()).hasSize(BodyMemory.UNCOUNTED + 1000);
    }
}
