package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.status.BridgeStatus;
import no.hendelse.bus.bridge.status.Bridges;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.support.Json;
import no.hendelse.it.engine.ClusterTest;
import no.hendelse.it.engine.Mode;
import no.hendelse.it.engine.Node;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;

/** Tests that set bridges in sandbox, and then start nodes with {@link Shop}. */
abstract class BridgeTestBase extends ClusterTest {
    static final Operator OPERATOR = new Operator("tester", "a test");

    /** A destination that no other test has. */
    final String place = "t" + UUID.randomUUID().toString().substring(0, 8);

    Node node;

    abstract TestBroker broker();

    @BeforeEach
    void forgetEarlierImports() {
        Shop.takesNegative = false;
        Shop.MAPPER_GOES_ON.drainPermits();
        sql("""
                do $$ begin
                    if to_regclass('eventbus.bridges') is not null then
                        delete from eventbus.bridges; delete from eventbus.deduplication_keys;
                    end if;
                end $$""");
    }

    @AfterEach
    void clearSettings() {
        System.getProperties().keySet().removeIf(name -> name.toString().matches("hendelse\\.\\w+\\.bridge.*"));
    }

    /** With the broker's URL and login, unless the names and values say otherwise. */
    void bridge(String name, String... settings) {
        set("sandbox", name, "url", broker().url(), "user", TestBroker.USER, "password", TestBroker.PASSWORD);
        set("sandbox", name, settings);
    }

    static void set(String environment, String name, String... settings) {
        System.getProperties()
                .merge("hendelse." + environment + ".bridges", name, (before, next) -> before + "," + next);
        for (int i = 0; i < settings.length; i += 2) {
            System.setProperty("hendelse." + environment + ".bridge." + name + "." + settings[i], settings[i + 1]);
        }
    }

    Node start() {
        node = node(Mode.POSTGRESQL_ALONE, Shop.class).start();
        return node;
    }

    <B, T> T ask(Class<B> bean, Function<B, T> question) {
        return Environment.SANDBOX.call(() -> question.apply(node.get(bean)));
    }

    BridgeStatus status(String name) {
        return ask(Bridges.class, Bridges::all).stream()
                .filter(bridge -> bridge.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    void replay(String bridge) {
        ask(
                FailedDeliveries.class,
                letters -> letters.replay(FailureFilter.ofSubscriber("bridge." + bridge), OPERATOR));
    }

    /** Each as {@code key:state}, in order. */
    static List<String> deliveries(String bridge) {
        return sql("select coalesce(key, '') || ':' || state from eventbus.delivery_status where subscriber = 'bridge."
                + bridge + "' order by position");
    }

    static List<String> errors(String bridge) {
        return sql("select last_error from eventbus.delivery_status where state = 'dead' and subscriber = 'bridge."
                + bridge + "' order by position");
    }

    /** Waits for this many more messages, and gives each as a structured CloudEvent. */
    List<JsonNode> received(int count) {
        List<TestBroker.Plain> messages = new ArrayList<>();
        await().pollInSameThread().atMost(Duration.ofSeconds(40)).untilAsserted(() -> {
            messages.addAll(broker().take(place));
            assertThat(messages).hasSizeGreaterThanOrEqualTo(count);
        });
        return messages.stream().map(this::structured).toList();
    }

    JsonNode structured(TestBroker.Plain message) {
        return Json.MAPPER.readTree(message.body());
    }

    /** The numbers of each key, in the order that they came. */
    static Map<String, List<Integer>> byKey(List<JsonNode> events) {
        return events.stream()
                .collect(Collectors.groupingBy(
                        event -> event.path("partitionkey").asString(),
                        Collectors.mapping(event -> event.at("/data/n").asInt(), Collectors.toList())));
    }

    /** A structured CloudEvent on {@code stock.moved}, whose id is made of its key and number. */
    static TestBroker.Plain moved(String key, int n) {
        return TestBroker.Plain.of("""
                {"specversion": "1.0", "source": "/stock", "id": "%s-%d", "type": "stock.moved", "partitionkey": "%1$s",
                 "data": {"itemId": "%1$s", "n": %2$d, "email": "ann@example.com"}}""".formatted(key, n));
    }

    /** A message in binary mode on {@code stock.moved}, with each header's value as the function writes it. */
    Map<String, String> headersOf(String id, UnaryOperator<String> written) {
        Map<String, String> headers = new HashMap<>();
        Map.of("specversion", "1.0", "source", "/stock", "id", id, "type", "stock.moved")
                .forEach((name, value) -> headers.put(broker().prefix() + name, written.apply(value)));
        return headers;
    }

    String outcomes(String bridge) {
        BridgeStatus.Received all = status(bridge).received();
        return "%d imported, %d repeated, %d passed over, %d unreadable"
                .formatted(all.imported(), all.repeated(), all.passedOver(), all.unreadable());
    }

    void pause(String bridge) {
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).pause("bridge." + bridge, OPERATOR));
    }

    void resume(String bridge) {
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).resume("bridge." + bridge, OPERATOR));
    }
}
