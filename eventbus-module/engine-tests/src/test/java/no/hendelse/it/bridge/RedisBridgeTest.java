package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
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
}
