package no.hendelse.it.engine;

import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import no.hendelse.it.bus.fixture.Scenario;
import no.hendelse.it.bus.fixture.Subscribers;
import no.hendelse.it.bus.fixture.TestEvents;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A scenario on one node, which wakes itself whatever the mode. So it runs with Artemis alone, or with none on {@code -Dbroker=none}. */
@ParameterizedClass
@MethodSource("modes")
abstract class EngineTest extends Scenario {
    static Node node;

    @Parameter
    Mode mode;

    @RegisterExtension
    final BeforeEachCallback injection = context -> {
        node.inject(this);
        registry = Stack.REGISTRY;
        // With no tick there is no heartbeat, and after 30 s the subscribers would count as removed.
        Stack.POOLS.keySet().forEach(environment -> Stack.sql(environment, """
                update eventbus.subscribers set seen_at = now() + interval '1 hour' where kind = 'declared';
                update eventbus.subscriptions set seen_at = now() + interval '1 hour' where isfinite(seen_at)"""));
    };

    static Stream<Mode> modes() {
        return Stream.of("none".equals(System.getProperty("broker")) ? Mode.POSTGRESQL_ALONE : Mode.ARTEMIS);
    }

    @BeforeParameterizedClassInvocation
    static void startNode(Mode mode) {
        Stack.empty();
        node = new Node(mode, TestEvents.class, Subscribers.class).start();
    }

    @AfterEach
    void checkStates() {
        Stack.assertStatesAgree();
    }

    @AfterParameterizedClassInvocation
    static void stopNode(Mode mode) {
        node.close();
    }

    @Override
    protected ThreadFactory threads() {
        return Thread::new;
    }

    /** For what the timer is there for, such as a job's time or a row that no commit has announced. */
    static void tickUntil(ThrowingRunnable assertion) {
        eventually(() -> {
            node.tick();
            assertion.run();
        });
    }
}
