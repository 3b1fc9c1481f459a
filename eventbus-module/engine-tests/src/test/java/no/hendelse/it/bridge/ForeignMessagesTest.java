package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Messages that need more than their own words: a mapping, an upcaster, or a look at where they have been. */
class ForeignMessagesTest extends BridgeTestBase {
    @Override
    TestBroker broker() {
        return TestBroker.get("artemis");
    }

    private void importing(String bridge, TestBroker.Plain... messages) throws Exception {
        broker().create(place);
        broker().send(place, List.of(messages));
        bridge(bridge, "import", "stock.*", "import.from", place);
        start();
    }

    private static TestBroker.Plain with(TestBroker.Plain event, String attributes) {
        return TestBroker.Plain.of(event.body().replaceFirst("\\{", "{" + attributes + ", "));
    }

    @Test
    void aMappingSeesEveryKindOfMessageAndMayGiveItsData() throws Exception {
        importing(
                "own",
                TestBroker.Plain.of("{\"messageId\": \"1\", \"message\": {\"ItemId\": \"masstransit\", \"N\": 1}}"),
                TestBroker.Plain.of(Map.of(), new byte[] {0, 0, 0, 0, 7, 'x', 2}),
                TestBroker.Plain.of(moved("renamed", 3).body().replace("stock.moved", "com.example.stock.moved")),
                new TestBroker.Plain(null, Map.of("item", "deleted"), ""));

        eventually(
                () -> assertThat(effects("moved")).containsExactly("masstransit:1", "x:2", "renamed:3", "deleted:0"));
    }

    @Test
    @EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it waits for a mapping's timeout")
    void aMappingThatHangsCostsOneMessage() throws Exception {
        try {
            importing("own", TestBroker.Plain.of("{\"" + Shop.HANGS + "\": true}"), moved("a", 1));

            eventually(() -> assertThat(effects("moved")).containsExactly("a:1"));
            eventually(
                    () -> assertThat(errors("own")).containsExactly("The bridge's mapping has not returned after 5s"));
        } finally {
            Shop.MAPPER_GOES_ON.release();
        }
    }

    @Test
    void whatCannotBeUnpackedSaysWhyAndACompressedMessageIsKeptInflated() throws Exception {
        Map<String, String> zipped = Map.of("content-encoding", "gzip");
        importing(
                "in",
                TestBroker.Plain.of(zipped, BridgeContract.gzip(moved("a", -1).body())),
                TestBroker.Plain.of(zipped, BridgeContract.gzip(" ".repeat(50 << 20))),
                TestBroker.Plain.of(zipped, new byte[] {1, 2, 3}),
                TestBroker.Plain.of(headersOf("1", value -> value), new byte[] {0, 0, 0, 0, 7, 2, 'a'}),
                TestBroker.Plain.of(moved("b", 1).body().replace("stock.moved", "com.dapr.event.sent")));

        eventually(() -> assertThat(errors("in")).hasSize(5));
        assertThat(errors("in"))
                .zipSatisfy(
                        List.of(
                                "n is negative",
                                "limit of 4194304 bytes when it is inflated",
                                "cannot be inflated",
                                "a schema registry's id, 7",
                                "topic must name the event"),
                        (error, part) -> assertThat(error).contains(part));
        assertThat(sql("select payload from eventbus.outbox_events order by seq")
                        .get(0))
                .as("so that an erasure finds it")
                .contains("ann@example.com");
        Shop.takesNegative = true;
        replay("in");
        eventually(() -> assertThat(effects("moved")).containsExactly("a:-1"));
    }

    @Test
    void anErrorNamesItsFieldWhateverOtherFieldsHoldAndQuotesNoValue() throws Exception {
        importing(
                "in",
                new TestBroker.Plain(
                        null,
                        Map.of("kind", "data"),
                        moved("a", 1)
                                .body()
                                .replace("\"n\": 1", "\"n\": 1, \"at\": \"ann's birthday\", \"kind\": \"data\"")));

        eventually(() -> assertThat(errors("in"))
                .singleElement()
                .asString()
                .contains("data/at must be an ISO 8601 time")
                .doesNotContain("birthday"));
    }

    @Test
    void anEventCarriesItsVersionAndAnOlderOneIsUpcastAndANewerOneSaysWhyNot() throws Exception {
        IntFunction<TestBroker.Plain> inVersion = version -> TestBroker.Plain.of("""
                {"specversion": "1.0", "source": "/stock", "id": "%d", "type": "stock.ordered", "dataversion": "%1$d",
                 "data": {"itemId": "v%1$d", "dozens": 2}}""".formatted(version));
        broker().create(place + "in");
        broker().send(place + "in", List.of(inVersion.apply(1), inVersion.apply(3)));
        broker().create(place);
        bridge("in", "import", "stock.ordered", "import.from", place + "in");
        bridge("out", "export", "stock.ordered", "export.to", place);
        start();

        JsonNode onward = received(1).get(0);
        assertThat(onward.path("dataversion").asString()).isEqualTo("2");
        assertThat(onward.path("data")).hasToString("{\"itemId\":\"v1\",\"pieces\":24}");
        eventually(() ->
                assertThat(errors("in")).singleElement().asString().contains("dataversion is 3", "up to version 2"));
    }

    @Test
    void anEventThatHasGoneRoundARingIsStopped() throws Exception {
        broker().create(place + "in");
        broker().create(place);
        bridge("in", "import", "stock.moved", "import.from", place + "in");
        bridge("out", "export", "stock.moved", "export.to", place);
        broker().send(
                        place + "in",
                        List.of(with(
                                TestBroker.Plain.of(moved("a", 1).body().replace("/stock", "/hendelse/second/live")),
                                "\"via\": \"/hendelse/first/live\"")));
        start();
        JsonNode onward = received(1).get(0);
        assertThat(onward.path("via").asString()).isEqualTo("/hendelse/first/live /hendelse/second/live");

        // As the next service in the ring would send it on.
        ObjectNode back = ((ObjectNode) onward)
                .put(
                        "via",
                        onward.path("via").asString() + " "
                                + onward.path("source").asString())
                .put("source", "/hendelse/next/live")
                .put("id", "new");
        broker().send(place + "in", List.of(TestBroker.Plain.of(back.toString())));

        eventually(() -> assertThat(status("in").received().passedOverTypes())
                .isEqualTo(Map.of("(came round a ring of bridges)", 1L)));
        assertThat(effects("moved")).containsExactly("a:1");
    }
}
