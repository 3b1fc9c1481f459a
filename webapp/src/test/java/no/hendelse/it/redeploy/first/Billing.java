package no.hendelse.it.redeploy.first;

import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.it.redeploy.Billed;

/** Fails while it is deployed, which leaves a backlog. */
@Subscriber(value = "billing", retries = "1h")
public class Billing {
    @Handles
    void charge(Billed.Invoiced event) {
        throw new IllegalStateException("not yet");
    }

    @Handles
    void remind(Billed.Overdue event) {}
}
