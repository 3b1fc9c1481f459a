package no.hendelse.ledger;

import java.time.Duration;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.platform.BatchJobs;

/** Runs the batch that closes a day. */
@Subscriber(value = "batch", timeout = "2m")
class BatchSubscriber {
    @Handles(external = true, ifDiscarded = CloseDay.IF_DISCARDED)
    void on(CloseDay request, Delivery delivery) throws InterruptedException {
        BatchJobs.run("close-day", request.day(), delivery, Duration.ofSeconds(100));
    }
}
