package no.hendelse.bus.internal.relay;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.SubscriberModel;

/** How the relay's messages reach one environment's subscribers: through a broker, or on the relay's own thread. */
public interface Transport {
    /** Whether {@link #send} runs the handlers itself. */
    boolean isInline();

    /** False while its broker is away. */
    boolean isUp();

    void send(List<Message> messages);

    /** Begins to hand a subscriber its messages. */
    void add(SubscriberModel subscriber);

    /** Begins to pass on the messages for endpoints. */
    void addEndpoints(Consumer<List<Message>> lanes);

    /** Stops a subscriber's messages, and waits for its handler to return. */
    void remove(String subscriber);

    /** Drops the messages that wait for a subscriber which no node has. */
    void forget(String subscriber);

    /** Takes no more work. */
    void stop();

    /** Gives the work under way until the deadline. */
    void close(Instant deadline) throws InterruptedException;
}
