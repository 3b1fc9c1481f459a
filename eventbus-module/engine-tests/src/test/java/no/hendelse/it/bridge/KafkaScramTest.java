package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
        named = "brokers",
        matches = "true",
        disabledReason = "Kafka is slow to start; run it with -Pbrokers")
class KafkaScramTest extends BridgeTestBase {
    /** The broker knows this one by SCRAM alone, so a bridge that fell back on PLAIN would be refused. */
    private static final String USER = "salted";

    @Override
    KafkaBroker broker() {
        return (KafkaBroker) TestBroker.get("kafka");
    }

    @Test
    void theRightPasswordCarriesEventsBothWaysAndAWrongOneIsRefused() throws Exception {
        addUser();
        broker().create(place);
        broker().create(place + "in");
        broker().send(place + "in", List.of(moved("b", 2)));
        scramBridge("right", TestBroker.PASSWORD);
        scramBridge("wrong", "not-the-password");
        start().fire(new Shop.Placed("a", 1));

        assertThat(received(1))
                .singleElement()
                .matches(data -> data.path("orderId").asString().equals("a"));
        eventually(() -> assertThat(effects("moved")).containsExactly("b:2"));
        eventually(() -> assertThat(status("right").directions())
                .hasSize(2)
                .allMatch(direction -> direction.state().equals("connected")));
        eventually(() -> assertThat(status("wrong").directions()).hasSize(2).allSatisfy(direction -> {
            assertThat(direction.state()).isEqualTo("refused");
            assertThat(direction.lastError()).contains("SCRAM-SHA-512").doesNotContain("not-the-password");
        }));
    }

    private void addUser() throws Exception {
        try (Admin admin =
                Admin.create(Map.of("bootstrap.servers", broker().kafka.address()))) {
            ScramCredentialInfo hash = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
            admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(USER, hash, TestBroker.PASSWORD)))
                    .all()
                    .get();
            eventually(() -> assertThat(
                            admin.describeUserScramCredentials().users().get())
                    .contains(USER));
        }
    }

    private void scramBridge(String name, String password) {
        set(
                "sandbox",
                name,
                "url",
                broker().url() + "?sasl.mechanism=SCRAM-SHA-512",
                "user",
                USER,
                "password",
                password,
                "export",
                "order.placed",
                "export.to",
                place,
                "import",
                "stock.moved",
                "import.from",
                place + "in");
    }
}
