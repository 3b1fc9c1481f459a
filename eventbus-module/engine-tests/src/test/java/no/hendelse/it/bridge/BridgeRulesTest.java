package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.it.engine.Node;
import no.hendelse.it.engine.Stack;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What is the same whatever the broker, shown on one of them. */
class BridgeRulesTest extends BridgeTestBase {
    @Override
    TestBroker broker() {
        return TestBroker.get("artemis");
    }

    /** Orders go out to {@link #place}, and stock comes in from another. */
    private void bridgeBothWays() throws Exception {
        broker().create(place);
        broker().create(place + "in");
        setBothWays();
    }

    private void setBothWays() {
        bridge(
                "both",
                "export",
                "order.placed",
                "export.to",
                place,
                "import",
                "stock.moved",
                "import.from",
                place + "in");
    }

    @Test
    void anImportedEventLeavesByOtherBridgesButNeverByItsOwnNotEvenInABackfill() throws Exception {
        broker().create(place);
        broker().create(place + "in");
        broker().create(place + "on");
        bridge("both", "export", "stock.*", "export.to", place, "import", "stock.*", "import.from", place + "in");
        bridge(
                "onward",
                "export",
                "stock.*",
                "export.to",
                place + "on",
                "import",
                "stock.*",
                "import.from",
                place + "on");
        start();
        broker().send(place + "in", List.of(moved("theirs", 1)));
        eventually(() -> assertThat(effects("moved")).containsExactly("theirs:1"));
        node.fire(new Shop.Moved("ours", 2, null, null));

        eventually(() -> assertThat(deliveries("onward")).containsExactly("theirs:delivered", "ours:delivered"));
        eventually(
                () -> assertThat(outcomes("onward")).isEqualTo("0 imported, 0 repeated, 2 passed over, 0 unreadable"));
        assertThat(ask(Backfills.class, backfills -> backfills.start(Backfills.Request.ofAll("bridge.both"), OPERATOR))
                        .total())
                .isOne();
        eventually(() -> assertThat(deliveries("both")).containsExactly("ours:delivered", "ours:delivered"));
        assertThat(byKey(received(2))).containsOnlyKeys("ours");
    }

    @Test
    void personalDataAndProvidersEventsLeaveOnlyWhereTheyAreAskedFor() throws Exception {
        broker().create(place);
        bridge("mapped", "export", "*", "export.to", place, "channel", "Public");
        start().fire(new Shop.Placed("a", 1), new Shop.Placed("b", -1), new Shop.Placed("b", 2));
        assertThat(received(1).get(0).path("data")).hasToString("{\"order\":\"a\",\"buyer\":\"[ERASED]\"}");
        eventually(() -> assertThat(errors("mapped")).singleElement().asString().endsWith("No shape for [erased]"));
        assertThat(deliveries("mapped")).containsExactly("a:delivered", "b:dead", "b:held");
        node.close();

        clearSettings();
        bridge("whole", "export", " * ", "export.to", place, "personal.data", "TRUE");
        start().fire(new Shop.FromCarrier("secret"), new Shop.Placed("a", 2));
        assertThat(received(1).get(0).at("/data/email").asString()).isEqualTo("ann@example.com");
        assertThat(status("whole").exports().topics()).contains("order.placed").doesNotContain("webhook.carrier");
    }

    @Test
    void aPauseStopsBothDirectionsAndAnUnreadableMessageHoldsNoExport() throws Exception {
        bridgeBothWays();
        start();
        pause("both");
        broker().send(place + "in", List.of(moved("a", -1), moved("b", 1)));
        node.fire(new Shop.Placed("a", 1));
        eventually(() -> assertThat(status("both").directions())
                .allMatch(direction -> direction.state().equals("paused")));
        assertThat(deliveries("both")).containsExactly("a:pending");
        assertThat(effects("moved")).isEmpty();

        resume("both");
        eventually(() -> assertThat(deliveries("both")).containsExactly("a:delivered", "a:dead"));
        node.fire(new Shop.Placed("a", 2));
        assertThat(byKey(received(2))).isEqualTo(Map.of("a", List.of(1, 2)));
    }

    @Test
    void aKeptMessageThatIsReplayedWhileItsBridgeHasNoImportKeepsItsOrderAndHoldsNoExport() throws Exception {
        bridgeBothWays();
        start();
        broker().send(place + "in", List.of(moved("a", -1)));
        eventually(() -> assertThat(deliveries("both")).containsExactly("a:dead"));
        node.close();
        clearSettings();
        bridge("both", "export", "order.placed", "export.to", place);
        sql("update eventbus.subscriptions set seen_at = now() - interval '1 hour'");
        start();
        replay("both");
        eventually(() -> assertThat(errors("both")).singleElement().asString().contains("has no handler"));
        node.close();
        clearSettings();
        setBothWays();
        start();
        replay("both");
        eventually(() -> assertThat(errors("both")).singleElement().asString().contains("n is negative"));

        node.fire(new Shop.Placed("a", 1));
        broker().send(place + "in", List.of(moved("a", 2)));

        eventually(() -> assertThat(deliveries("both")).containsExactlyInAnyOrder("a:dead", "a:delivered", "a:held"));
        Shop.takesNegative = true;
        replay("both");
        eventually(() -> assertThat(effects("moved")).containsExactly("a:-1", "a:2"));
    }

    @Test
    @EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it waits for a bridge's timeout")
    void aMapperThatIgnoresItsInterruptUsesAnAttempt() throws Exception {
        broker().create(place);
        bridge("out", "export", "order.placed", "export.to", place, "channel", "public");
        start();
        try {
            node.fire(new Shop.Placed(Shop.HANGS, 1));

            eventually(() -> assertThat(sql("select error from eventbus.failed_attempts"))
                    .anyMatch(error -> error.contains("timeout")));
        } finally {
            Shop.MAPPER_GOES_ON.release(100);
        }
    }

    @Test
    void anEventWhoseMappingHasEndedThreeNodesIsADeadLetterAndOtherKeysLeave() throws Exception {
        broker().create(place);
        bridge("out", "export", "order.placed", "export.to", place, "channel", "public");
        start();
        pause("out");
        node.fire(new Shop.Placed("a", 1), new Shop.Placed("b", 2));
        eventually(() -> assertThat(deliveries("out")).hasSize(2));
        sql(
                "update eventbus.outbox_deliveries set unfinished_starts = '{x,y,z}', generation = 3 where subscriber = 'bridge.out' and ordering_key = 'a'");

        resume("out");

        eventually(() -> assertThat(deliveries("out")).containsExactly("a:dead", "b:delivered"));
        assertThat(errors("out")).singleElement().asString().contains("The server stopped 3 times");
    }

    @Test
    void eachMappedEventHasARequestScopeOfItsOwn() throws Exception {
        broker().create(place);
        bridge("out", "export", "order.placed", "export.to", place, "channel", "public");

        start().fire(new Shop.Placed("a", 1), new Shop.Placed("b", 2));

        assertThat(received(2))
                .extracting(event -> event.at("/data/order").asString())
                .containsExactly("a", "b");
    }

    @Test
    void aMessageIsNotAcknowledgedBeforeItsEventHasCommitted() throws Exception {
        broker().create(place);
        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        sql("alter table eventbus.outbox_events add constraint broken check (topic <> 'stock.moved')");
        try {
            broker().send(place, List.of(moved("a", 1)));
            eventually(() -> assertThat(status("in").imports().lastError()).contains("cannot be stored"));
            node.close();
        } finally {
            sql("alter table eventbus.outbox_events drop constraint broken");
        }
        start();
        eventually(() -> assertThat(effects("moved")).containsExactly("a:1"));
    }

    @Test
    void twoNodesKeepEachKeysOrderBothWaysWhileOneOfThemStops() throws Exception {
        bridgeBothWays();
        Node first = start();
        eventually(() -> assertThat(status("both").imports().state()).isEqualTo("connected"));
        start();
        broker().send(
                        place + "in",
                        IntStream.range(0, 600)
                                .mapToObj(n -> moved("k" + n % 3, n))
                                .toList());
        for (int n = 0; n < 300; n++) {
            if (n == 200) {
                first.close();
            }
            (n < 200 && n % 2 == 0 ? first : node).fire(new Shop.Placed("k" + n % 3, n));
        }
        broker().send(
                        place + "in",
                        IntStream.range(600, 660)
                                .mapToObj(n -> moved("k" + n % 3, n))
                                .toList());

        eventually(() -> {
            node.tick();
            assertThat(status("both").exports().lag()).isZero();
            assertThat(effects("moved")).hasSize(660);
        });
        assertThat(byKey(received(300)).values())
                .allSatisfy(numbers -> assertThat(numbers).hasSize(100).isSorted());
        assertThat(
                        sql(
                                "select n from (select n, lag(n) over (partition by key order by seq) as before from effects where who = 'moved') e where n <> before + 3"))
                .isEmpty();
    }

    @Test
    void whatCannotBeReadSaysWhyAndIsKeptMaskedAndWithinItsLimit() throws Exception {
        broker().create(place);
        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        UnaryOperator<String> withField =
                field -> moved("k" + field.hashCode(), 1).body().replace("\"n\": 1", field);
        List<String> bodies = List.of(
                withField.apply("\"n\": \"one\""),
                withField.apply("\"n\": 1, \"at\": 20270301"),
                moved("ø".repeat(500), 1).body(),
                moved("a", 1).body().replace("\"id\"", "\"eventId\""),
                moved("b", 1)
                        .body()
                        .replace(
                                "/stock",
                                "/hendelse/"
                                        + Stack.sql("LIVE", "select id from eventbus.installation")
                                                .get(0) + "/live"),
                "{\"itemId\": \"c\", \"n\": 1}",
                "[".repeat(101),
                "x".repeat(5 << 20));
        broker().send(place, bodies.stream().map(TestBroker.Plain::of).toList());

        eventually(() -> assertThat(errors("in")).hasSize(bodies.size()));
        assertThat(errors("in"))
                .zipSatisfy(
                        List.of(
                                "data/n must be a whole number",
                                "data/at is a whole number, which is ambiguous",
                                "the limit is 1000",
                                "id must be text",
                                "comes from the other environment",
                                "no CloudEvent",
                                "nested deeper than 100",
                                "Only its first 2097152 bytes"),
                        (error, part) -> assertThat(error).contains(part));
        assertThat(sql("select payload::json ->> 'body' from eventbus.outbox_events order by seq"))
                .startsWith(bodies.get(0), bodies.get(1), bodies.get(2), bodies.get(3), "")
                .last()
                .asString()
                .hasSize(2 << 20);
        String id = sql("select id from eventbus.outbox_events order by seq").get(0);
        assertThat(ask(Events.class, events -> events.find(id, null))
                        .orElseThrow()
                        .data()
                        .path("body")
                        .asString())
                .isEqualTo("***");
        assertThat(effects("moved")).isEmpty();
    }

    @Test
    void anErasureEmptiesAnUnreadableMessageAndLeavesTheOneBehindItDeliverable() throws Exception {
        broker().create(place);
        TestBroker.Plain cutOff = TestBroker.Plain.of("{\"name\": \"Ann Example\", \"itemId\": \"a\"");
        TestBroker.Plain someoneElses = TestBroker.Plain.of("{\"name\": \"Bo Example\", \"itemId\": \"ab\"");
        broker().send(place, List.of(moved("a", -1), moved("a", 2), cutOff, someoneElses));
        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        eventually(() -> assertThat(deliveries("in")).containsExactly("a:dead", "a:held", ":dead", ":dead"));

        Environment.SANDBOX.run(() -> node.get(PersonalEvents.class)
                .erase("ann@example.com", List.of(new PersonalEvents.Key("itemId", "a")), List.of()));
        assertThat(sql("select payload from eventbus.outbox_events").toString())
                .doesNotContain("ann@", "Ann")
                .contains("Bo Example");
        replay("in");
        eventually(() -> assertThat(errors("in")).hasSize(3).first().asString().startsWith("The message was erased"));
        ask(FailedDeliveries.class, letters -> letters.discard(FailureFilter.ofSubscriber("bridge.in"), OPERATOR));
        eventually(() -> assertThat(effects("moved")).containsExactly("a:2"));
    }

    @Test
    void anEncodedMessageFromBeforeAnErasureIsErasedWhenItsReplayCanReadIt() throws Exception {
        broker().create(place);
        byte[] data = "{\"itemId\": \"a\", \"n\": -1, \"email\": \"ann@example.com\"}".getBytes(StandardCharsets.UTF_8);
        broker().send(place, List.of(TestBroker.Plain.of("""
                {"specversion": "1.0", "source": "/stock", "id": "1", "type": "stock.moved", "data_base64": "%s"}""".formatted(
                        Base64.getEncoder().encodeToString(data)))));
        start();
        Environment.SANDBOX.run(() -> node.get(PersonalEvents.class).erase("ann@example.com", List.of(), List.of()));
        node.close();
        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        eventually(() -> assertThat(deliveries("in")).containsExactly("a:dead"));

        Shop.takesNegative = true;
        replay("in");

        eventually(() -> assertThat(effects("moved")).containsExactly("a:-1"));
        assertThat(sql("select payload from eventbus.outbox_events")).noneMatch(json -> json.contains("ann@"));
    }

    @Test
    void aMaskedFieldComesInAsAnErasedOneAndARecordWithNoKeyGetsTheMessages() throws Exception {
        broker().create(place);
        broker().send(place, List.of(TestBroker.Plain.of("""
                {"specversion": "1.0", "source": "/hendelse/aservice/live", "id": "1", "type": "shelf.noted", "partitionkey": "a",
                 "data": {"email": "***", "age": "***", "n": 1}}""")));
        bridge("in", "import", "shelf.*", "import.from", place);
        start();

        eventually(() -> assertThat(sql("select key || payload from eventbus.outbox_events"))
                .containsExactly("a{\"email\":\"[erased]\",\"age\":0,\"n\":1}"));
    }

    @Test
    void anImportedEventGoesOnWithItsProducersTraceAndIgnoresFieldsThatItsRecordLacks() throws Exception {
        broker().create(place);
        String trace = "00-" + "a".repeat(32) + "-" + "b".repeat(16) + "-01";
        broker().send(
                        place,
                        List.of(TestBroker.Plain.of(moved(" a ", 1)
                                .body()
                                .replace(
                                        "\"data\": {",
                                        "\"traceparent\": \"" + trace + "\", \"data\": {\"buyerEmail\": \"***\", "))));
        bridge("in", "import", "stock.moved", "import.from", place);
        start();

        eventually(() -> assertThat(effects("moved")).containsExactly("a:1"));
        assertThat(sql("select trace from eventbus.outbox_events")).containsExactly(trace);
    }
}
