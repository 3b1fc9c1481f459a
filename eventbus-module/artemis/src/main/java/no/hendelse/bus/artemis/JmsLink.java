package no.hendelse.bus.artemis;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.spi.Wakeup;

/**
 * One connection. Each event topic has a JMS topic, each subscriber a shared durable subscription to all of those, and
 * dead letters have a queue. A message holds names and a position, and never an event's data.
 */
final class JmsLink implements Broker.Link {
    private final String namespace;
    private final Consumer<Wakeup> listener;
    private final JMSContext sender;
    private final JMSContext receiver;

    JmsLink(ConnectionFactory factory, String namespace, Consumer<Wakeup> listener, Consumer<Exception> onBreak) {
        this.namespace = namespace;
        this.listener = listener;
        sender = factory.createContext(JMSContext.SESSION_TRANSACTED);
        try {
            sender.setExceptionListener(onBreak::accept);
            receiver = sender.createContext(JMSContext.AUTO_ACKNOWLEDGE);
            receiver.createConsumer(receiver.createQueue(namespace + ".dlq"))
                    .setMessageListener(message -> pass(message, Wakeup.Kind.DEAD, ""));
        } catch (RuntimeException e) {
            sender.close();
            throw e;
        }
    }

    @Override
    public void send(List<Wakeup> wakeups) {
        for (Wakeup wakeup : wakeups) {
            long delay = Duration.between(Instant.now(), wakeup.notBefore()).toMillis() + 1;
            Destination address = wakeup.kind() == Wakeup.Kind.DEAD
                    ? sender.createQueue(namespace + ".dlq")
                    : sender.createTopic(namespace + ".topic." + wakeup.topic());
            sender.createProducer()
                    .setDisableMessageID(true)
                    .setDeliveryDelay(Math.max(0, delay))
                    .setProperty("topic", wakeup.topic())
                    .setProperty("position", wakeup.position())
                    .setProperty("recipients", "," + String.join(",", wakeup.subscribers()) + ",")
                    .send(address, sender.createMessage());
        }
        sender.commit();
    }

    @Override
    public Runnable listen(String subscriber, boolean shared) {
        Topic all = receiver.createTopic(namespace + ".topic.#");
        String pattern = subscriber.endsWith(".") ? subscriber : subscriber + ",";
        // Artemis refuses to reopen a subscription with another selector, so this text must never change.
        String selector = "recipients LIKE '%," + pattern + "%'";
        JMSConsumer consumer = shared
                ? receiver.createSharedDurableConsumer(all, subscription(subscriber), selector)
                : receiver.createConsumer(all, selector);
        consumer.setMessageListener(message -> pass(message, Wakeup.Kind.DELIVERY, pattern));
        return consumer::close;
    }

    /** Each subscription gets its own copy of a message, and passes on only its own recipients. */
    private void pass(Message message, Wakeup.Kind kind, String pattern) {
        try {
            String recipients = message.getStringProperty("recipients");
            // A message with none is not ours.
            if (recipients != null) {
                List<String> own = Stream.of(recipients.split(","))
                        .filter(name -> !name.isEmpty() && (name + ",").startsWith(pattern))
                        .toList();
                String topic = message.getStringProperty("topic");
                listener.accept(new Wakeup(kind, topic, message.getLongProperty("position"), own, Instant.EPOCH));
            }
        } catch (JMSException e) {
            throw new JMSRuntimeException("Cannot read a message", null, e);
        }
    }

    @Override
    public void forget(String subscriber) {
        try {
            receiver.unsubscribe(subscription(subscriber));
        } catch (InvalidDestinationRuntimeException e) {
            // It was never made, or went with the broker's journal.
        }
    }

    /** With no dots, which JMS would escape in the queue's name. */
    private String subscription(String subscriber) {
        return namespace.replace('.', '-') + "-" + subscriber.replace('.', '_');
    }

    @Override
    public void close() {
        try (sender) {
            receiver.close();
        }
    }
}
