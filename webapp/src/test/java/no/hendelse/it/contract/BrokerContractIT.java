package no.hendelse.it.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Topics;
import no.hendelse.it.contract.Shop.Placed;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

public class BrokerContractIT extends ServerContract {
    @Inject
    Topics topics;

    @Deployment
    public static WebArchive war() {
        return war("broker-contract", "hendelse.retry.schedule=10ms,10ms,10ms");
    }

    @Override
    void settle() {
        eventually(() -> topics.all().stream()
                .allMatch(topic -> topic.counts().pending() + topic.counts().failing() == 0));
    }

    private static void eventually(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(60))
                .until(condition);
    }

    @Test
    public void aStuckChannelDelaysNoOther() {
        CompletableFuture<Void> unstuck = new CompletableFuture<>();
        journal.on("warehouse", sale -> unstuck.join());
        try {
            transactions.run(() -> Stream.of("a", "b").map(Placed::new).forEach(events::fire));

            eventually(() -> journal.events("partner").size() == 2
                    && journal.events("warehouse").size() == 1);
        } finally {
            unstuck.complete(null);
        }
        settle();
        assertThat(journal.events("warehouse")).hasSize(2);
    }
}
