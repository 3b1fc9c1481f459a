package no.hendelse.it.redeploy.second;

import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.it.redeploy.Billed;

/** The same subscriber in another package, class and method. It has dropped one topic and gained another. */
@Subscriber("billing")
public class Invoicing {
    @Handles
    void on(Billed.Invoiced event) {}

    @Handles
    void on(Billed.Credited event) {}
}
