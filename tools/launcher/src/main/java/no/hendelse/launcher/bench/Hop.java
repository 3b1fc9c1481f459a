package no.hendelse.launcher.bench;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import no.hendelse.launcher.Refusal;
import no.hendelse.launcher.demo.Client;
import tools.jackson.databind.JsonNode;

/** The row that times events from the node that fires them to a subscriber on another node. */
final class Hop {
    static final String NAME = "hendelse-node-to-node";

    private static final int WARM_UP_EVENTS = 100;
    private static final int EVENTS = 300;

    /** No divisor of the time between two polls, so that events fall on every moment between them. */
    private static final Duration GAP = Duration.ofMillis(37);

    private Hop() {}

    static Map<String, Double> run(String fromUrl, String toUrl) throws InterruptedException {
        Client from = new Client(fromUrl, "none");
        Client to = new Client(toUrl, "none");
        to.post("/hop/listen", "");
        for (int i = 0; i < WARM_UP_EVENTS + EVENTS; i++) {
            from.post("/hop/fire", "");
            Thread.sleep(GAP.toMillis());
        }
        // Past the next tick, so that a slow event is timed too.
        Thread.sleep(6000);
        List<Double> millis = to.post("/hop/times", "")
                .json()
                .valueStream()
                .skip(WARM_UP_EVENTS)
                .map(JsonNode::doubleValue)
                .sorted()
                .toList();
        if (millis.size() != EVENTS) {
            throw new Refusal("The second node got " + millis.size() + " of " + EVENTS + " events.");
        }
        return Map.of("p50Millis", millis.get(EVENTS / 2), "p99Millis", millis.get(EVENTS * 99 / 100));
    }
}
