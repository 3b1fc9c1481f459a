package no.hendelse.it.guest;

import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;

/** Its WAR leaves out {@link GuestIT}, as a server with no JMS feature leaves out {@code jakarta.jms.Message}. */
@Subscriber("unloadable")
public class Unloadable {
    @Handles
    void on(Host.Left left) {}

    void onMessage(GuestIT leftover) {}
}
