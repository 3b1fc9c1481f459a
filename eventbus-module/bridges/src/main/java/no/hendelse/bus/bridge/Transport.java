package no.hendelse.bus.bridge;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What is particular to one kind of broker. The bus finds it with {@link java.util.ServiceLoader}, and does all the rest:
 * order, retries, deduplication, reconnecting and reporting.
 *
 * <p>One thread at a time uses a publisher or a receiver, and its calls may block. A {@link Refusal} says that the broker
 * has answered no. Any other exception says that it is away. After either, the bus closes the connection and opens a new one.
 */
public interface Transport {
    /** Such as {@code kafka}. The same with {@code s}, {@code +tls} or {@code +ssl} after it asks for TLS. */
    String scheme();

    /** For a URL that names none. */
    int defaultPort(boolean tls);

    /**
     * Looks at a URL while the application starts, without connecting.
     *
     * @throws IllegalArgumentException with what is wrong, in words that follow the setting's name
     */
    default void check(BrokerUrl url) {}

    Publisher publisher(BrokerUrl url) throws Exception;

    /**
     * Begins at the oldest message that the group has not acknowledged. One node at a time asks for this, but the node
     * before it may be frozen with a connection that is still open.
     *
     * @param source a topic, a queue or a stream
     * @param group the name under which the broker remembers how far this bridge has read
     */
    Receiver receiver(BrokerUrl url, String source, String group) throws Exception;

    /** Ends the threads that the client shares between connections, as the application stops. */
    default void stop() {}

    /** A connection that sends. */
    interface Publisher extends AutoCloseable {
        /** Returns one answer for each message, in their order. No two of them have the same key. */
        List<Answer> publish(List<Outgoing> messages) throws Exception;

        /** Throws unless the broker can be reached. It is called first, and then every few seconds. */
        void check() throws Exception;

        /** Names the messages that are {@link Answer#blocked blocked} together, such as those for one partition. */
        default String routeOf(Outgoing message) throws Exception {
            return message.destination();
        }
    }

    /** A connection that receives. While its bridge is paused the bus calls all but {@link #receive}, so take no message before that. */
    interface Receiver extends AutoCloseable {
        /** A read ends with the message that brings it to this size. */
        int MOST_BYTES = 8 << 20;

        /** The next messages in order, at most a few hundred. It waits this long for the first. */
        List<Incoming> receive(Duration patience) throws Exception;

        /** Tells the broker that all which {@link #receive} has returned is stored, and that the {@link #missed} messages are counted. */
        void acknowledge() throws Exception;

        /** How many messages wait for this bridge, if the broker tells. */
        OptionalLong lag() throws Exception;

        /** Why some messages cannot be read while others can, as the last {@link #lag} has found. */
        default Optional<String> trouble() {
            return Optional.empty();
        }

        /** How many messages the broker has removed unread since the last {@link #acknowledge}. Empty if the broker cannot tell. */
        default OptionalLong missed() throws Exception {
            return OptionalLong.empty();
        }

        /** How far this receiver has read, for a broker that may forget. The bus stores it before it acknowledges. */
        default String bookmark() {
            return "";
        }

        /** Gets the last stored {@link #bookmark}, or an empty text, before any other call. */
        default void resume(String bookmark) throws Exception {}
    }
}
