package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.nats.client.api.DiscardPolicy;
import io.nats.client.api.RetentionPolicy;
import io.nats.client.api.StreamConfiguration;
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
}
