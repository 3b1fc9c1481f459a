package no.hendelse.bus.internal.runtime;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;

/** A bean with which another of the library's artifacts adds subscribers to the engines. */
public interface AddOn {
    /**
     * What an engine lends to its add-ons.
     *
     * @param installations the id of this environment's database, and the id of the live database
     * @param eventsStored wakes the relay
     */
    record Site(
            Database database, Map<Environment, String> installations, ThreadFactory threads, Runnable eventsStored) {}

    /** A subscriber of an add-on's, with the threads and connections that it needs. The engine runs the loops. */
    interface Part {
        SubscriberModel subscriber();

        List<Loop> loops();

        /** Called when the part's lane and loops have stopped. */
        void close(Instant deadline) throws InterruptedException;
    }

    /** Reads and checks the settings before any engine starts, and returns the names of the settings that turn the add-on on. */
    default Set<String> configure() {
        return Set.of();
    }

    /** Called as each environment's engine is made. It starts no thread and makes no connection. */
    default List<Part> partsFor(Site site) {
        return List.of();
    }

    /** The prefix of its subscribers' names, if the add-on keeps its subscribers as database rows. */
    default Optional<String> storedPrefix() {
        return Optional.empty();
    }

    default Optional<SubscriberModel> stored(String name) {
        return Optional.empty();
    }

    /** Called when the engines have stopped. */
    default void stop() {}
}
