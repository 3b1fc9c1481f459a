package no.hendelse.bus.internal.wakeup;

import java.util.Optional;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.spi.Wakeup;

/** Carries wake-ups to other nodes, and delays wake-ups that are not due yet. It works through a broker or with PostgreSQL alone. No call blocks. */
public interface Messenger {
    /** Where wake-ups arrive. */
    interface Listener {
        void woken(Wakeup wakeup);

        /** Called when wake-ups may have been missed. */
        void lookForWork();
    }

    /** The loop that does the messenger's work. The caller starts the loop. */
    Loop loop();

    void send(Wakeup wakeup);

    /** See {@link Broker.Link#listen}. */
    default void listen(String subscriber, boolean shared) {}

    default void stopListening(String subscriber) {}

    /** Drops the wake-ups that wait for a subscriber which no node has any more. */
    default void forget(String subscriber) {}

    /** Empty if there is no broker. */
    default Optional<Boolean> isBrokerUp() {
        return Optional.empty();
    }

    /** Call this after the loop has ended. */
    default void close() {}
}
