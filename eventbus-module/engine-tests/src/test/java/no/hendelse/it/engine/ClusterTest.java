package no.hendelse.it.engine;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.it.engine.Builds.Common;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Tests that start nodes of their own, all on the same databases. */
public abstract class ClusterTest {
    private final List<Node> nodes = new ArrayList<>();

    @BeforeEach
    void startClean() {
        Stack.empty();
    }

    @AfterEach
    void stopNodes() {
        nodes.forEach(Node::close);
        Stack.assertStatesAgree();
    }

    /** Not started yet. */
    public Node node(Mode mode, Class<?>... builds) {
        nodes.add(new Node(
                mode, Stream.concat(Stream.of(Common.class), Stream.of(builds)).toArray(Class<?>[]::new)));
        return nodes.get(nodes.size() - 1);
    }

    public static List<String> sql(String statement) {
        return Stack.sql("SANDBOX", statement);
    }

    public static List<String> effects(String who) {
        return sql("select key || ':' || n from effects where who = '" + who + "' order by seq");
    }

    public static void eventually(ThrowingRunnable assertion) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertion);
    }
}
