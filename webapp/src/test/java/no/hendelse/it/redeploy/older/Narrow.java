package no.hendelse.it.redeploy.older;

import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.it.redeploy.Billed;

/** The billing subscriber before it heard of credits. */
@Subscriber(value = "billing", retries = "none")
public class Narrow {
    @Handles
    void on(Billed.Invoiced event) {}
}
