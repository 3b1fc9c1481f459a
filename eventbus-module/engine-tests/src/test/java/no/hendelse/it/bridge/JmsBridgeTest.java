package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.List;
import org.junit.jupiter.api.Test;

class JmsBridgeTest extends BridgeContract {
    @Override
    JmsBroker broker() {
        return (JmsBroker) TestBroker.get("artemis");
    }

    @Override
    boolean limitsSize() {
        return false;
    }

    @Override
    boolean numbersItsMessages() {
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
        eventually(() -> assertThat(outcomes("in")).isEqualTo("0 imported, 1 repeated, 0 passed over, 1 unreadable"));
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

    @Test
    void aSubscriptionWithAWildcardCounts() throws Exception {
        try (JMSContext jms = broker().connect();
                JMSConsumer all = jms.createConsumer(jms.createTopic(place + ".#"))) {
            bridge("out", "export", "order.placed", "export.to", place + ".{topic}");
            start().fire(new Shop.Placed("a", 1));

            eventually(() -> assertThat(deliveries("out")).containsExactly("a:delivered"));
            assertThat(all.receiveBody(String.class, 10_000)).contains("order.placed");
        }
    }

    @Test
    void aFullAddressHoldsOnlyItsOwnEvents() throws Exception {
        broker().create(place + ".small");
        broker().create(place + ".roomy");
        broker().send(place + ".small", List.of(TestBroker.Plain.of("one")));
        bridge("out", "export", "small,roomy", "export.to", place + ".{topic}");
        start().fire(new Shop.Small("a", 1));
        eventually(() -> assertThat(status("out").exports().state()).isEqualTo("away"));

        node.fire(new Shop.Roomy("b", 2));
        eventually(() -> assertThat(deliveries("out")).containsExactly("a:pending", "b:delivered"));

        broker().trim(place + ".small");
        eventually(() -> assertThat(deliveries("out")).containsOnly("a:delivered", "b:delivered"));
        assertThat(sql("select error from eventbus.failed_attempts")).isEmpty();
    }
}
