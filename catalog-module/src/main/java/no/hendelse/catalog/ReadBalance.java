package no.hendelse.catalog;

import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Job;

@EventTopic(
        name = "provider.balance.read",
        producer = "accounting",
        description = "A job that reads what has moved on a provider's balance since the last time")
public record ReadBalance(Provider provider) implements Job {

    /** The subscriber that handles it. */
    public static final String SUBSCRIBER = "reconciliation";
}
