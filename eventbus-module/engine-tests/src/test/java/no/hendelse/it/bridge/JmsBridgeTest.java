package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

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
