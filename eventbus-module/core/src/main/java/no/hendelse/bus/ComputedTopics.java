package no.hendelse.bus;

import java.util.Collection;

/** Lets a {@link Subscriber} choose at start, such as from a setting, which topics it gets among those that its handlers take. */
public interface ComputedTopics {
    /** Topics or patterns; its jobs need not be among them. Called once for each environment, after {@link BusStarting}. */
    Collection<String> topics();
}
