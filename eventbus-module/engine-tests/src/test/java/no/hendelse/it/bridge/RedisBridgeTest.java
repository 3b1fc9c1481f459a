package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import no.hendelse.launcher.Ports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.params.XAddParams;
import redis.clients.jedis.params.XReadGroupParams;

@EnabledIfSystemProperty(named = "brokers", matches = "true", disabledReason = "it needs Redis; run it with -Pbrokers")
class RedisBridgeTest extends BridgeContract {
    @Override
    RedisBroker broker() {
        return (RedisBroker) TestBroker.get("redis");
    }

    @Override
    boolean limitsSize() {
        return false;
    }

    @Test
    void aRedisThatIsFullUsesNoAttempt() {
        bridge("out", "url", broker().url() + "?clientName=shop", "export", "order.placed", "export.to", place);
        try (Jedis redis = broker().connect()) {
            redis.configSet("maxmemory", "1");
            try {
                start().fire(new Shop.Placed("a", 1));
                eventually(() -> assertThat(status("out").exports().lastError()).contains("OOM"));
                assertThat(status("out").exports().state()).isEqualTo("away");
                assertThat(redis.clientList()).contains("name=shop");
            } finally {
                redis.configSet("maxmemory", "0");
            }
        }
        assertThat(received(1)).hasSize(1);
        assertThat(sql("select error from eventbus.failed_attempts")).isEmpty();
    }

    @Test
    void theImportGoesOnPastATrimmedEntryAndAfterItsStreamIsLost() {
        try (Jedis redis = broker().connect()) {
            redis.xgroupCreate(place, "own", new StreamEntryID(0, 0), true);
            broker().send(place, List.of(moved("a", 1), moved("a", 2)));
            redis.xreadGroup(
                    "own",
                    "hendelse",
                    XReadGroupParams.xReadGroupParams(),
                    Map.of(place, StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY));
            redis.xtrim(place, 1, false);
            bridge("in", "import", "stock.moved", "import.from", place, "import.group", "own");
            start();
            eventually(() -> assertThat(effects("moved")).containsExactly("a:2"));

            redis.del(place);
            broker().send(place, List.of(moved("a", 3)));
            eventually(() -> assertThat(effects("moved")).containsExactly("a:2", "a:3"));
        }
    }

    @Test
    void entriesThatAreTrimmedUnderARunningImportAreCounted() {
        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        eventually(() -> assertThat(status("in").imports().lag()).isZero());

        try (Jedis redis = broker().connect();
                Transaction burst = redis.multi()) {
            IntStream.range(0, 100)
                    .forEach(n -> burst.xadd(
                            place,
                            XAddParams.xAddParams().maxLen(50),
                            Map.of("data", moved("a", n).body())));
            burst.exec();
        }

        eventually(() -> assertThat(effects("moved")).hasSize(50));
        eventually(() -> assertThat(status("in").received().missed()).isEqualTo(50));
        try (Jedis redis = broker().connect()) {
            eventually(() ->
                    assertThat(redis.xinfoGroups(place).get(0).getGroupInfo()).containsEntry("lag", 0L));
        }
    }

    @Test
    void aGapIsCountedOnceWhileRedisRefusesToMoveTheGroup() {
        try (Jedis redis = broker().connect()) {
            redis.aclSetUser(place, "on", ">own", "~*", "+@all");
            bridge("in", "user", place, "password", "own", "import", "stock.moved", "import.from", place);
            start();
            eventually(() -> assertThat(status("in").imports().lag()).isZero());
            node.close();
            broker().send(place, List.of(moved("a", 1), moved("a", 2)));
            broker().trim(place);
            redis.aclSetUser(place, "-xgroup");

            start();
            eventually(() -> assertThat(status("in").imports().lastError()).contains("NOPERM"));
            redis.aclSetUser(place, "+xgroup");
        }

        eventually(() -> assertThat(status("in").imports().state()).isEqualTo("connected"));
        assertThat(status("in").received().missed()).isEqualTo(2);
    }

    @Test
    void anImportStartsAgainWhileRedisIsFull() {
        broker().send(place, List.of(moved("a", 1)));
        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        eventually(() -> assertThat(effects("moved")).hasSize(1));
        node.close();
        broker().send(place, List.of(moved("a", 2)));

        try (Jedis redis = broker().connect()) {
            redis.configSet("maxmemory", "1");
            try {
                start();
                eventually(() -> assertThat(effects("moved")).containsExactly("a:1", "a:2"));
            } finally {
                redis.configSet("maxmemory", "0");
            }
        }
    }

    /** The old primary moves to another port, which keeps its connections open. A new primary then answers at the bridge's address. */
    @Test
    void theExportLeavesAPrimaryThatIsDemotedForTheNewOne() throws Exception {
        int port = Ports.pick();
        List<Process> servers = new ArrayList<>(List.of(plainRedis(port)));
        try {
            set("sandbox", "out", "url", "redis://127.0.0.1:" + port, "export", "order.placed", "export.to", place);
            start().fire(new Shop.Placed("a", 1));
            eventually(() -> assertThat(deliveries("out")).containsExactly("a:delivered"));
            try (Jedis old = new Jedis("127.0.0.1", port)) {
                old.configSet("port", String.valueOf(Ports.pick()));
                old.replicaof("127.0.0.1", port);
            }
            servers.add(plainRedis(port));

            node.fire(new Shop.Placed("a", 2));

            eventually(() -> assertThat(deliveries("out")).containsExactly("a:delivered", "a:delivered"));
            assertThat(sql("select error from eventbus.failed_attempts")).isEmpty();
        } finally {
            servers.forEach(Process::destroyForcibly);
        }
    }

    private Process plainRedis(int port) throws IOException {
        Path folder = Files.createTempDirectory(broker().folder, "plain");
        return new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", "" + port, "--logfile", "redis.log")
                .directory(folder.toFile())
                .start();
    }

    @Test
    void aBodyInAnotherFieldComesInThroughAMappingOrByTheFieldsName() {
        try (Jedis redis = broker().connect()) {
            redis.xadd(
                    place,
                    StreamEntryID.NEW_ENTRY,
                    Map.of("_watermill_message_uuid", "1", "payload", "{\"item_id\": \"watermill\", \"n\": 1}"));
            redis.xadd(
                    place + "d",
                    StreamEntryID.NEW_ENTRY,
                    Map.of("key", "a", "value", moved("debezium", 2).body()));
        }
        bridge("own", "import", "stock.moved", "import.from", place);
        bridge("named", "url", broker().url() + "?body=value", "import", "stock.moved", "import.from", place + "d");
        start();

        eventually(() -> assertThat(effects("moved")).containsExactlyInAnyOrder("watermill:1", "debezium:2"));
    }

    @Test
    void theRightsThatTheManualListsAreEnough() throws Exception {
        try (Jedis redis = broker().connect()) {
            redis.aclSetUser(
                    place,
                    ("on >least ~" + place + " +ping +xadd +exists +xinfo +xgroup +xreadgroup +xpending +xrange +xack")
                            .split(" "));
        }
        assertWorksBothWaysAs(place, "least");
    }
}
