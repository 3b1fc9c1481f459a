package no.hendelse.bus.internal.wakeup;

import java.util.Optional;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.spi.Wakeup;

/** Carries wake-ups to other nodes and into the future, through a broker or with PostgreSQL alone. No call blocks. */
public interface Messenger {
    /** Where wake-ups arrive. */
    interface Listener {
        void woken(Wakeup wakeup);

        /** Some may have been missed. */
        void lookForWork();
    }

    /** The loop that does its work, for the caller to start. */
    Loop loop();

    void send(Wakeup wakeup);

    /** See {@link Broker.Link#listen}. */
    default void listen(String subscriber, boolean shared) {}

    default void stopListening(String subscriber) {}

    /** Drops what waits for a subscriber that no node has. */
    default void forget(String subscriber) {}

    /** Empty if there is no broker. */
    default Optional<Boolean> isBrokerUp() {
        return Optional.empty();
    }

    /** For when the loop has ended. */
    default void close() {}
}
