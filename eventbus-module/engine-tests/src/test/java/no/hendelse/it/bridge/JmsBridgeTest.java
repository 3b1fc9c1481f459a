package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import no.hendelse.bus.bridge.status.BridgeStatus;
import org.junit.jupiter.api.Test;

class JmsBridgeTest extends BridgeContract {
    @Override
    TestBroker broker() {
        return TestBroker.get("artemis");
    }

    @Override
    boolean limitsSize() {
        return false;
    }

    @Test
    void anUnreadableMessageThatIsDeliveredAgainIsOneDeadLetter() throws Exception {
        broker().create(place);
        broker().send(place, List.of(TestBroker.Plain.of("{broken")));
        bridge(
                "in",
                "url",
                "early://127.0.0.1:" + broker().port + "/artemis?never=true",
                "import",
                "stock.moved",
                "import.from",
                place);
        start();
        eventually(() -> assertThat(errors("in")).hasSize(1));
        node.close();

        bridge("in");
        start();
        eventually(() -> assertThat(status("in").received()).isEqualTo(new BridgeStatus.Received(0, 1, 0, 1)));
        assertThat(errors("in")).hasSize(1);
    }

    @Test
    void aTopicThatTheLoginMayNotSendToIsAFailureAndAMistypedQueueIsNotCreated() throws Exception {
        broker().create("forbidden");
        bridge(
                "both",
                "export",
                "order.placed",
                "export.to",
                "forbidden",
                "import",
                "stock.moved",
                "import.from",
                place);
        start().fire(new Shop.Placed("a", 1));

        eventually(() -> assertThat(errors("both")).singleElement().asString().contains("does not have permission"));
        eventually(() -> assertThat(status("both").imports().lastError()).isEqualTo("Artemis has no queue " + place));
    }
}
