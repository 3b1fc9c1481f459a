package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.nats.client.Connection;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.DeliverPolicy;
import io.nats.client.api.DiscardPolicy;
import io.nats.client.api.RetentionPolicy;
import io.nats.client.api.StreamConfiguration;
import java.util.List;
import java.util.stream.IntStream;
import no.hendelse.launcher.Ports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "brokers", matches = "true", disabledReason = "it needs NATS; run it with -Pbrokers")
class NatsBridgeTest extends BridgeContract {
    @Override
    NatsBroker broker() {
        return (NatsBroker) TestBroker.get("nats");
    }

    @Test
    void aFullStreamUsesNoAttempt() throws Exception {
        broker().create(place, StreamConfiguration.builder().maxMessages(1).discardPolicy(DiscardPolicy.New));
        bridge("out", "export", "order.placed", "export.to", place);
        start().fire(new Shop.Placed("a", 1), new Shop.Placed("a", 2));

        eventually(() -> assertThat(status("out").exports().lastError()).contains("maximum messages"));
        eventually(() -> assertThat(deliveries("out")).containsExactly("a:delivered", "a:pending"));
        assertThat(sql("select error from eventbus.failed_attempts")).isEmpty();
    }

    @Test
    void aStreamThatWouldKeepNothingAndASubjectThatIsNotAllowedAreFailures() throws Exception {
        broker().create(place, StreamConfiguration.builder().retentionPolicy(RetentionPolicy.Interest));
        broker().create("forbidden");
        bridge(
                "out",
                "export",
                "order.placed",
                "export.to",
                place,
                "import",
                "stock.moved",
                "import.from",
                place + "x");
        bridge("denied", "export", "order.placed", "export.to", "forbidden");
        start().fire(new Shop.Placed("a", 1));

        eventually(() -> assertThat(errors("out")).singleElement().asString().contains("only for its consumers"));
        eventually(
                () -> assertThat(status("out").imports().lastError()).isEqualTo("NATS has no stream " + place + "x"));
        eventually(
                () -> assertThat(sql("select error from eventbus.failed_attempts where subscriber = 'bridge.denied'"))
                        .anyMatch(error -> error.contains("Permissions Violation")));
    }

    @Test
    void aFullStreamHoldsOnlyItsOwnSubject() throws Exception {
        try (Connection nats = broker().connect()) {
            nats.jetStreamManagement()
                    .addStream(StreamConfiguration.builder()
                            .name(place)
                            .subjects(place + ".roomy")
                            .build());
            nats.jetStreamManagement()
                    .addStream(StreamConfiguration.builder()
                            .name(place + "small")
                            .subjects(place + ".small")
                            .maxMessages(1)
                            .discardPolicy(DiscardPolicy.New)
                            .build());
        }
        bridge("out", "export", "small,roomy", "export.to", place + ".{topic}");
        start().fire(new Shop.Small("a", 1), new Shop.Small("a", 2));
        eventually(() -> assertThat(status("out").exports().state()).isEqualTo("away"));

        node.fire(new Shop.Roomy("b", 3));

        eventually(() -> assertThat(deliveries("out")).containsExactly("a:delivered", "a:pending", "b:delivered"));
    }

    @Test
    void anOperatorsOwnConsumerIsReadFromItsStartAndWithinItsLimits() throws Exception {
        broker().create(place);
        broker().send(
                        place,
                        IntStream.rangeClosed(1, 9).mapToObj(n -> moved("a", n)).toList());
        try (Connection nats = broker().connect()) {
            nats.jetStreamManagement()
                    .addOrUpdateConsumer(
                            place,
                            ConsumerConfiguration.builder()
                                    .durable("own")
                                    .deliverPolicy(DeliverPolicy.ByStartSequence)
                                    .startSequence(5)
                                    .maxBatch(2)
                                    .build());
        }
        bridge("in", "import", "stock.moved", "import.from", place, "import.group", "own");
        start();

        eventually(() -> assertThat(effects("moved")).containsExactly("a:5", "a:6", "a:7", "a:8", "a:9"));
        assertThat(status("in").received().missed()).isZero();
    }

    @Test
    void aStreamBehindALeafNodeIsReachedByItsDomain() throws Exception {
        broker().create(place);
        broker().send(place, List.of(moved("a", 1)));
        int port = Ports.pick();
        Process leaf = broker().startLeaf(port);
        try {
            bridge(
                    "both",
                    "url",
                    "nats://127.0.0.1:" + port + "?domain=hub",
                    "export",
                    "order.placed",
                    "export.to",
                    place,
                    "import",
                    "stock.moved",
                    "import.from",
                    place);
            start();
            eventually(() -> assertThat(effects("moved")).containsExactly("a:1"));

            node.fire(new Shop.Placed("b", 2));
            eventually(() -> assertThat(deliveries("both")).containsExactly("b:delivered"));
        } finally {
            leaf.destroyForcibly();
        }
    }

    @Test
    void theRightsThatTheManualListsAreEnough() throws Exception {
        broker().create(place);
        assertWorksBothWaysAs("least", "least");
    }
}
