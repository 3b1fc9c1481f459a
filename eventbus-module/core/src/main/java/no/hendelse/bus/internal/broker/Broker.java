package no.hendelse.bus.internal.broker;

import java.util.List;

/**
 * All that the bus asks of a message broker, for one environment. The broker may lose, repeat or reorder messages;
 * the tables put that right. Every method throws while the broker is away.
 */
public interface Broker extends AutoCloseable {
    /** Sends in the given order, having made sure that each recipient's subscription exists. One thread calls this. */
    void send(List<Message> messages);

    /**
     * Joins a subscriber's durable subscription, which its workers on all nodes share. That of a temporary subscriber
     * is not durable: it ends with its inbox.
     *
     * @param prefetch whether messages may wait at this worker while another one is idle
     * @param batch how many messages it may take at once
     */
    Inbox subscribe(String subscriber, boolean prefetch, int batch);

    /** Deletes a durable subscription with its messages. */
    void unsubscribe(String subscriber);

    /** Joins the queue of {@link Message.Kind#DEAD} messages. */
    Inbox deadLetters();

    @Override
    void close();

    /** One worker's end of a subscription. What it has not acknowledged when it closes comes again. */
    interface Inbox extends AutoCloseable {
        /** Waits briefly for a message, and takes those that wait behind it. Asking again acknowledges them. */
        List<Message> next();

        /** Acknowledges all that {@link #next()} has returned. */
        void acknowledge();

        @Override
        void close();
    }
}
