package no.hendelse.bus.internal.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.MissingNode;

class BlockedRoutesTest {
    private Instant now = Instant.EPOCH;
    private final BlockedRoutes routes = new BlockedRoutes(() -> now);
    private final Queue queue = new Queue();

    /** Takes messages for the destination {@code small} only while it has room. */
    private static final class Queue implements Transport.Publisher {
        int room;
        int tries;

        @Override
        public List<Answer> publish(List<Outgoing> messages) {
            return messages.stream()
                    .map(message -> message.destination().equals("small") ? offer() : Answer.STORED)
                    .toList();
        }

        private Answer offer() {
            tries++;
            room = Math.max(-1, room - 1);
            return room < 0 ? Answer.blocked("full") : Answer.STORED;
        }

        @Override
        public void check() {}

        @Override
        public void close() {}
    }

    private List<Reply> send(String destination, int count) throws Exception {
        return routes.publish(
                queue,
                Collections.nCopies(
                        count, new Outgoing(destination, "", new CloudEvent(Map.of(), MissingNode.getInstance()))));
    }

    @Test
    void aBlockedRouteGetsOneMessageAfterEachRestAndOthersGoOn() throws Exception {
        List<Long> rests = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            Duration rest = send("small", 20).get(19).rest();
            assertThat(send("small", 20)).allMatch(reply -> reply.is(Answer.Kind.BLOCKED));
            assertThat(send("roomy", 20)).allMatch(reply -> reply.is(Answer.Kind.STORED));
            rests.add(rest.toSeconds());
            now = now.plus(rest);
        }

        assertThat(rests).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 60L, 60L);
        assertThat(queue.tries).isEqualTo(20 + 7);
    }

    @Test
    void aQueueWithALittleRoomIsNotFloodedAndOneWithMuchTakesAll() throws Exception {
        now = now.plus(send("small", 1).get(0).rest());
        queue.room = 5;
        queue.tries = 0;
        assertThat(send("small", 500))
                .filteredOn(reply -> reply.is(Answer.Kind.STORED))
                .hasSize(5);
        assertThat(queue.tries).isEqualTo(7);

        now = now.plusSeconds(1);
        queue.room = 500;
        assertThat(send("small", 500)).allMatch(reply -> reply.is(Answer.Kind.STORED));
    }
}
