package no.hendelse.bus.spi;

import java.util.List;
import java.util.function.Consumer;

/**
 * A message broker's client, which carries {@link Wakeup}s between nodes. The bus finds it with {@link
 * java.util.ServiceLoader} when {@code hendelse.broker.url} is set. */
public interface Broker extends AutoCloseable {
    /** Reads the settings, and refuses bad ones. It does not connect, so a node starts while the broker is away. */
    void configure();
    /**
     * Connects, and begins to pass dead letters' wake-ups to the listener. It throws while the broker is away, as every call on a link does.
     *
     * @param namespace the start of every address, which no other installation or environment has
     * @param listener must not block
     * @param onBreak is called when the link has broken for good
     */
    Link connect(String namespace, Consumer<Wakeup> listener, Consumer<Exception> onBreak);

    /** Ends the client's own threads. */
    @Override
    void close();

    /** One connection, which one thread uses. */
    interface Link extends AutoCloseable {
        void send(List<Wakeup> wakeups);

        /**
         * Begins to pass on a subscriber's wake-ups, until the result is run.
         *
         * @param subscriber a name that ends in a dot stands for all subscribers whose names begin with it
         * @param shared whether nodes share one durable subscription. Otherwise the subscription ends with this link
         */
        Runnable listen(String subscriber, boolean shared);

        /** Deletes a shared subscription that no node listens to. */
        void forget(String subscriber);

        @Override
        void close();
    }
}
