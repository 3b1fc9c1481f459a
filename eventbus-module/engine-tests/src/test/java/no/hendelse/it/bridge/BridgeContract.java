package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.bridge.status.Bridges;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.it.engine.Logs;
import no.hendelse.launcher.Ports;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a bridge does with every broker, whose own plain client is on the other side. */
abstract class BridgeContract extends BridgeTestBase {
    /** Whether the broker refuses a message of a little over 1 MiB. */
    boolean limitsSize() {
        return true;
    }

    /** Whether the broker keeps a numbered log, and not a queue. */
    boolean numbersItsMessages() {
        return true;
    }

    @Test
    void eventsLeaveAsMaskedCloudEventsInOrderAndABackfillSendsThemAgain() throws Exception {
        broker().create(place);
        bridge("out", "export", "order.*", "export.to", place);
        start().fire(IntStream.range(0, 60)
                .mapToObj(n -> new Shop.Placed("ø " + n % 3, n))
                .toArray(DomainEvent[]::new));

        List<JsonNode> first = received(60);
        assertThat(byKey(first))
                .hasSize(3)
                .allSatisfy((key, numbers) -> assertThat(numbers).hasSize(20).isSorted());
        List<String> ids = sql("select id from eventbus.outbox_events");
        assertThat(first).map(event -> event.path("id").asString()).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(first).allSatisfy(event -> {
            assertThat(event.path("specversion").asString()).isEqualTo("1.0");
            assertThat(event.path("type").asString()).isEqualTo("order.placed");
            assertThat(event.path("source").asString())
                    .isEqualTo("/hendelse/"
                            + sql("select id from eventbus.installation").get(0) + "/sandbox");
            assertThat(event.path("partitionkey")).isEqualTo(event.at("/data/orderId"));
            assertThat(event.at("/data/email").asString()).isEqualTo("***");
        });
        eventually(() -> assertThat(status("out").exports().lag()).isZero());
        assertThat(status("out").exports().state()).isEqualTo("connected");

        ask(Backfills.class, backfills -> backfills.start(Backfills.Request.ofAll("bridge.out"), OPERATOR));
        assertThat(received(60)).containsExactlyInAnyOrderElementsOf(first);
    }

    @Test
    void aMessageWithNowhereToGoIsADeadLetterThatHoldsItsKeyUntilAReplay() throws Exception {
        String reason = broker().withhold(place);
        bridge("out", "export", "order.placed", "export.to", place);
        start().fire(new Shop.Placed("a", 1), new Shop.Placed("a", 2));

        eventually(() -> assertThat(deliveries("out")).containsExactly("a:dead", "a:held"));
        assertThat(errors("out")).singleElement().asString().contains(reason);
        eventually(() -> assertThat(status("out").exports().state()).isEqualTo("refused"));
        node.close();
        start();
        eventually(() -> assertThat(status("out").exports().state())
                .as("with no send since")
                .isEqualTo("refused"));

        broker().create(place);
        eventually(() -> {
            node.tick();
            replay("out");
            assertThat(deliveries("out")).containsExactly("a:delivered", "a:delivered");
        });
        assertThat(byKey(received(2))).isEqualTo(Map.of("a", List.of(1, 2)));
        eventually(() -> assertThat(status("out").exports().state()).isEqualTo("connected"));
        assertThat(status("out").exports().lastError()).contains(reason);
    }

    @Test
    void noMessageOvertakesOneThatIsTooLarge() throws Exception {
        assumeTrue(limitsSize(), "The broker takes any event");
        broker().create(place);
        bridge("out", "export", "order.placed", "export.to", place);
        Shop.Placed large = new Shop.Placed("a", 2, "", "x".repeat((1 << 20) - 100));
        start().fire(new Shop.Placed("a", 1), large, new Shop.Placed("a", 3), new Shop.Placed("b", 4));

        eventually(
                () -> assertThat(deliveries("out")).containsExactly("a:delivered", "a:dead", "a:held", "b:delivered"));
        assertThat(byKey(received(2))).isEqualTo(Map.of("a", List.of(1), "b", List.of(4)));
    }

    @Test
    void aBrokerThatIsAwayUsesNoAttemptAndDelaysNobody() throws Exception {
        broker().create(place);
        String nobody = broker().scheme() + "://127.0.0.1:" + Ports.pick();
        bridge(
                "both",
                "url",
                nobody,
                "export",
                "order.placed",
                "export.to",
                place,
                "import",
                "stock.*",
                "import.from",
                place);
        start().fire(new Shop.Placed("a", 1));

        eventually(() -> assertThat(effects("placed")).containsExactly("a:1"));
        eventually(() -> assertThat(status("both").directions()).allSatisfy(direction -> {
            assertThat(direction.state()).isEqualTo("away");
            assertThat(direction.lastError()).isNotBlank();
        }));
        assertThat(ask(Bridges.class, Bridges::upOnThisNode)).isEqualTo(Map.of("both", false));
        assertThat(status("both").exports().lag()).isOne();
        assertThat(sql("select state || attempts from eventbus.outbox_deliveries where subscriber = 'bridge.both'"))
                .containsExactly("pending0");
    }

    @Test
    void tlsWorksAndAWrongLoginOrCertificateUsesAttemptsAndShowsNoSecret() throws Exception {
        broker().create(place);
        String wrong = "wrong-" + UUID.randomUUID();
        Map<String, List<String>> bridges = Map.of(
                "secure", List.of("url", broker().tlsUrl("localhost"), "ca.file", Localhost.CERTIFICATE.toString()),
                "misnamed", List.of("url", broker().tlsUrl("127.0.0.1"), "ca.file", Localhost.CERTIFICATE.toString()),
                "untrusted", List.of("url", broker().tlsUrl("localhost")));
        bridges.forEach((name, settings) -> {
            bridge(name, settings.toArray(String[]::new));
            set(
                    "sandbox",
                    name,
                    "key.store",
                    Localhost.STORE.toString(),
                    "key.store.password",
                    Localhost.STORE_PASSWORD);
            set("sandbox", name, "export", "order.placed", "export.to", place);
        });
        String login = broker().url().replace("://", "://" + TestBroker.USER + ":" + wrong + "@");
        set(
                "sandbox",
                "login",
                "url",
                login,
                "export",
                "order.placed",
                "export.to",
                place,
                "import",
                "stock.*",
                "import.from",
                place);
        try (Logs logs = new Logs()) {
            start().fire(new Shop.Placed("a", 1));

            assertThat(received(1)).hasSize(1);
            for (String name : List.of("login", "misnamed", "untrusted")) {
                eventually(() ->
                        assertThat(deliveries(name)).as("%s", status(name)).containsExactly("a:dead"));
                eventually(() -> assertThat(status(name).directions())
                        .allMatch(direction -> direction.state().equals("refused")));
            }
            assertThat(deliveries("secure")).containsExactly("a:delivered");
            assertThat(List.of(
                            logs.warnings(),
                            ask(Bridges.class, Bridges::all),
                            sql("select stack_trace from eventbus.failed_attempts")))
                    .allSatisfy(shown ->
                            assertThat(shown).isNotEmpty().asString().doesNotContain(wrong, TestBroker.PASSWORD));
        }
    }

    @Test
    void messagesComeInOnceFromTheOldestInBothModesAndAnUnreadableOneHoldsOnlyItsKey() throws Exception {
        broker().create(place);
        String ce = broker().prefix();
        TestBroker.Plain binary = new TestBroker.Plain(
                null,
                Map.of(
                        ce + "specversion",
                        "1.0",
                        ce + "source",
                        "/stock",
                        ce + "id",
                        "b-2",
                        ce + "type",
                        "stock.moved"),
                "{\"itemId\": \"b\", \"n\": 2}");
        TestBroker.Plain otherType = TestBroker.Plain.of(moved("b", 9).body().replace("stock.moved", "order.placed"));
        broker().send(
                        place,
                        List.of(
                                moved("a", 1),
                                moved("b", 1),
                                moved("a", -2),
                                binary,
                                moved("b", 2),
                                otherType,
                                TestBroker.Plain.of(""),
                                TestBroker.Plain.of("{broken"),
                                moved("a", 3),
                                moved("b", 3)));
        bridge("in", "import", "stock.moved", "import.from", place);
        start();

        eventually(() -> assertThat(effects("moved")).containsExactly("a:1", "b:1", "b:2", "b:3"));
        eventually(() -> assertThat(deliveries("in")).containsExactly("a:dead", ":dead", "a:held"));
        assertThat(errors("in"))
                .containsExactly(
                        "The message cannot be read as stock.moved: n is negative for ***",
                        "The message is not valid JSON, at line 1 and column 2");
        assertThat(outcomes("in")).isEqualTo("5 imported, 1 repeated, 2 passed over, 2 unreadable");

        broker().send(place, List.of(moved("a", 4), moved("b", 4)));
        eventually(() -> assertThat(deliveries("in")).containsExactly("a:dead", ":dead", "a:held", "a:held"));
        Shop.takesNegative = true;
        replay("in");
        eventually(() ->
                assertThat(effects("moved")).containsExactly("a:1", "b:1", "b:2", "b:3", "b:4", "a:-2", "a:3", "a:4"));
        eventually(() -> assertThat(status("in").imports().lag()).isZero());
        assertThat(status("in").imports().state()).isEqualTo("connected");
    }

    @Test
    void whatOrdinaryProducersSendComesIn() throws Exception {
        broker().create(place);
        IntFunction<String> data = n -> "{\"itemId\": \"a\", \"n\": " + n + "}";
        IntFunction<String> event = n -> moved("a", n).body();
        Map<String, TestBroker.Plain> producers = new LinkedHashMap<>();
        producers.put(
                "Debezium",
                TestBroker.Plain.of(event.apply(1)
                        .replaceFirst(
                                "(\"data\": )(.*)}", "$1{\"schema\": {\"type\": \"struct\"}, \"payload\": $2}}")));
        producers.put(
                "Dapr",
                TestBroker.Plain.of(
                        event.apply(2).replace("\"type\":", "\"type\": \"com.dapr.event.sent\", \"topic\":")));
        producers.put(
                "Event Hubs",
                TestBroker.Plain.of(
                        headersOf("3", value -> "\u00a1" + (char) value.length() + value),
                        data.apply(3).getBytes(UTF_8)));
        producers.put(
                "Spring's JSON headers",
                new TestBroker.Plain(null, headersOf("4", value -> '"' + value + '"'), data.apply(4)));
        producers.put(
                "A schema registry",
                TestBroker.Plain.of(headersOf("5", value -> value), ("\0\0\0\0\7" + data.apply(5)).getBytes(UTF_8)));
        producers.put(
                "Spring AMQP", TestBroker.Plain.of(Map.of("content-encoding", "gzip:UTF-8"), gzip(event.apply(6))));
        producers.put(
                "Jackson 2", TestBroker.Plain.of(event.apply(7).replace("\"n\":", "\"at\": 1811844000.25, \"n\":")));
        producers.put("Go", new TestBroker.Plain(null, Map.of("author", "Bjørn"), event.apply(8)));
        broker().send(place, List.copyOf(producers.values()));
        bridge("in", "import", "stock.moved", "import.from", place);
        start();

        eventually(() -> assertThat(effects("moved"))
                .as("%s, in this order", producers.keySet())
                .containsExactly("a:1", "a:2", "a:3", "a:4", "a:5", "a:6", "a:7", "a:8"));
        assertThat(sql("select payload from eventbus.outbox_events order by seq")
                        .get(6))
                .contains("2027-06-01T10:00:00.250Z");
    }

    @Test
    void aTypeThatCannotBeReadIsADeadLetterAndOtherTypesAreCountedByName() throws Exception {
        broker().create(place);
        Map<String, String> garbled = headersOf("1", value -> value);
        garbled.put(broker().prefix() + "type", "\u00ffstock.moved");
        TestBroker.Plain other = TestBroker.Plain.of(moved("b", 1).body().replace("stock.moved", "Stock.Counted"));
        broker().send(place, List.of(TestBroker.Plain.of(garbled, "{}".getBytes(UTF_8)), other, other));
        bridge("in", "import", "stock.moved", "import.from", place);
        start();

        eventually(() -> assertThat(errors("in")).singleElement().asString().contains("type must be readable text"));
        eventually(() -> assertThat(status("in").received().passedOverTypes()).isEqualTo(Map.of("Stock.Counted", 2L)));
    }

    @Test
    void aPausedImportShowsItsLagAndCountsWhatTheBrokerRemovesMeanwhile() throws Exception {
        broker().create(place);
        broker().send(place, List.of(moved("a", 0)));
        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        eventually(() -> assertThat(effects("moved")).hasSize(1));
        pause("in");
        eventually(() -> assertThat(status("in").imports().state()).isEqualTo("paused"));

        broker().send(
                        place,
                        IntStream.rangeClosed(1, 10)
                                .mapToObj(n -> moved("a", n))
                                .toList());
        eventually(() -> assertThat(status("in").imports().lag()).isEqualTo(10));
        broker().trim(place);
        eventually(() -> assertThat(status("in").received().missed()).isEqualTo(10));

        broker().send(place, List.of(moved("a", 11)));
        resume("in");
        eventually(() -> assertThat(effects("moved")).containsExactly("a:0", "a:11"));
        eventually(() -> assertThat(status("in").imports().lag()).isZero());
        assertThat(status("in").received().missed()).isEqualTo(10);
    }

    @Test
    void whatTheBrokerRemovesWhileNoNodeRunsIsCounted() throws Exception {
        assumeTrue(numbersItsMessages(), "A queue does not tell what it has had");
        broker().create(place);
        broker().send(place, List.of(moved("a", 0)));
        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        eventually(() -> assertThat(effects("moved")).hasSize(1));
        eventually(() -> assertThat(status("in").imports().lag()).isZero());
        node.close();

        broker().send(
                        place,
                        IntStream.rangeClosed(1, 10)
                                .mapToObj(n -> moved("a", n))
                                .toList());
        broker().trim(place);
        broker().send(place, List.of(moved("a", 11)));
        start();

        eventually(() -> assertThat(effects("moved")).containsExactly("a:0", "a:11"));
        eventually(() -> assertThat(status("in").received().missed()).isEqualTo(10));
    }

    @Test
    void oneReadIsBoundedInBytes() throws Exception {
        broker().create(place);
        String large = "x".repeat(900_000);
        broker().send(
                        place,
                        IntStream.range(10, 40)
                                .mapToObj(n -> TestBroker.Plain.of(n + large))
                                .toList());

        List<String> numbers = new ArrayList<>();
        try (Transport.Receiver receiver =
                EarlyTransport.real(broker().scheme()).receiver(url(), place, "group")) {
            await().pollInSameThread().atMost(Duration.ofSeconds(40)).until(() -> {
                List<Incoming> read = receiver.receive(Duration.ofMillis(500));
                assertThat(read.stream()
                                .mapToLong(message -> message.body().length)
                                .sum())
                        .isLessThan(10 << 20);
                read.forEach(message -> numbers.add(new String(message.body(), 0, 2, UTF_8)));
                if (!read.isEmpty()) {
                    receiver.acknowledge();
                }
                return numbers.size() >= 30;
            });
        }
        assertThat(numbers).hasSize(30).isSorted().doesNotHaveDuplicates();
    }

    void assertWorksBothWaysAs(String user, String password) throws Exception {
        broker().send(place, List.of(moved("a", 1)));
        bridge(
                "both",
                "user",
                user,
                "password",
                password,
                "export",
                "order.placed",
                "export.to",
                place,
                "import",
                "stock.moved",
                "import.from",
                place);
        start().fire(new Shop.Placed("b", 2));

        eventually(() -> assertThat(outcomes("both")).isEqualTo("1 imported, 0 repeated, 1 passed over, 0 unreadable"));
        eventually(() -> assertThat(status("both").directions()).allSatisfy(direction -> {
            assertThat(direction.lag()).isZero();
            assertThat(direction.lastError()).isNull();
        }));
    }

    static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            zipped.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    /** The messages tell no time of their own, so the broker's counts, or else the time when the bridge last found none. */
    @Test
    void aMessageThatWaitedAtTheBrokerDuringAnErasureComesInErasedAndALaterOneWhole() throws Exception {
        broker().create(place);
        broker().send(place, List.of(moved("a", 1), moved("b", -1)));
        start();
        Environment.SANDBOX.run(() -> node.get(PersonalEvents.class).erase("ann@example.com", List.of(), List.of()));
        node.close();

        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        eventually(() -> assertThat(effects("moved")).containsExactly("a:1"));
        eventually(() -> assertThat(deliveries("in")).containsExactly("b:dead"));
        assertThat(sql("select payload from eventbus.outbox_events"))
                .hasSize(2)
                .noneMatch(json -> json.contains("ann@"));

        eventually(() -> assertThat(sql("select subscriber from eventbus.bridges where drained_at > 'epoch'"))
                .hasSize(1));
        broker().send(place, List.of(moved("c", 2)));
        eventually(() -> assertThat(sql("select payload from eventbus.outbox_events where key = 'c'"))
                .singleElement()
                .asString()
                .contains("ann@example.com"));
    }

    @Test
    void aNewReaderGetsWhatTheLastOneNeverAcknowledgedFirstAlsoWhileThatIsStillConnected() throws Exception {
        broker().create(place);
        Transport transport = EarlyTransport.real(broker().scheme());
        BrokerUrl url = url();
        try (Transport.Receiver frozen = transport.receiver(url, place, "group")) {
            broker().send(place, List.of(TestBroker.Plain.of("1")));
            assertThat(bodies(frozen, 1, true)).containsExactly("1");
            broker().send(place, List.of(TestBroker.Plain.of("2"), TestBroker.Plain.of("3")));
            assertThat(bodies(frozen, 2, false)).containsExactly("2", "3");
            broker().send(place, List.of(TestBroker.Plain.of("4"), TestBroker.Plain.of("5")));

            try (Transport.Receiver next = transport.receiver(url, place, "group")) {
                if (numbersItsMessages()) {
                    assertThat(bodies(next, 1, false)).startsWith("2");
                } else {
                    assertThatThrownBy(() -> next.receive(Duration.ofMillis(100)))
                            .hasMessageContaining("has another consumer");
                }
            }
        }
        await().pollInSameThread()
                .ignoreExceptionsMatching(
                        busy -> String.valueOf(busy.getMessage()).contains("has another consumer"))
                .until(() -> {
                    try (Transport.Receiver after = transport.receiver(url, place, "group")) {
                        assertThat(bodies(after, 4, true)).containsExactly("2", "3", "4", "5");
                        return true;
                    }
                });
    }

    private static List<String> bodies(Transport.Receiver receiver, int count, boolean acknowledge) {
        List<String> bodies = new ArrayList<>();
        eventually(() -> {
            List<Incoming> messages = receiver.receive(Duration.ofMillis(100));
            messages.forEach(message -> bodies.add(new String(message.body(), UTF_8)));
            if (acknowledge && !messages.isEmpty()) {
                receiver.acknowledge();
            }
            assertThat(bodies).hasSizeGreaterThanOrEqualTo(count);
        });
        return bodies;
    }

    BrokerUrl url() {
        return new BrokerUrl(
                broker().scheme(),
                false,
                List.of("127.0.0.1:" + broker().port),
                "",
                Optional.of(TestBroker.USER),
                Optional.of(TestBroker.PASSWORD),
                Map.of(),
                Optional.empty(),
                Optional.empty());
    }
}
