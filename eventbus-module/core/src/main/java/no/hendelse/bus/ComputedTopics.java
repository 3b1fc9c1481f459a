package no.hendelse.bus;

import java.util.Collection;

/** Lets a {@link Subscriber} choose at start, such as from a setting, which of the topics that its handlers take it hears. */
public interface ComputedTopics {
    /** Topics or patterns; its jobs need not be among them. Called once for each environment, after {@link BusStarting}. */
    Collection<String> topics();
}
