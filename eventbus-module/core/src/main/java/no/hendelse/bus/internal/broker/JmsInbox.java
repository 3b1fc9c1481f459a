package no.hendelse.bus.internal.broker;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A JMS consumer that acknowledges in batches. A repeat after a crash is harmless, since its claim fails. */
final class JmsInbox implements Broker.Inbox {
    private static final int BATCH = 50;
    private static final long IDLE_MILLIS = 20;
    private static final long WAIT_MILLIS = 1000;

    private final JMSContext context;
    private final JMSConsumer consumer;
    private final int most;
    private int unacknowledged;

    JmsInbox(ConnectionFactory factory, int most, Function<JMSContext, JMSConsumer> opener) {
        this.most = most;
        context = factory.createContext(JMSContext.SESSION_TRANSACTED);
        try {
            consumer = opener.apply(context);
        } catch (RuntimeException e) {
            context.close();
            throw e;
        }
    }

    @Override
    public List<Message> next() {
        if (unacknowledged >= BATCH) {
            acknowledge();
        }
        jakarta.jms.Message received = consumer.receive(unacknowledged == 0 ? WAIT_MILLIS : IDLE_MILLIS);
        if (received == null) {
            acknowledge();
        }
        List<Message> messages = new ArrayList<>();
        try {
            for (; received != null; received = messages.size() < most ? consumer.receiveNoWait() : null) {
                unacknowledged++;
                JmsMessages.read(received).ifPresent(messages::add);
            }
            return messages;
        } catch (JMSException e) {
            throw new JMSRuntimeException("Cannot read a message", null, e);
        }
    }

    @Override
    public void acknowledge() {
        if (unacknowledged > 0) {
            context.commit();
            unacknowledged = 0;
        }
    }

    @Override
    public void close() {
        context.close();
    }
}
