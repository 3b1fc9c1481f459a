package no.hendelse.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import no.hendelse.it.contract.Shop.Placed;
import org.junit.jupiter.api.Test;

/** The contract on a bus whose commits do not wait for the handlers. */
public abstract class WaitingContract extends ServerContract {
    static final String RETRIES = "hendelse.retry.schedule=10ms,10ms,10ms";

    @Override
    void settle() {
        letTimePass();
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
