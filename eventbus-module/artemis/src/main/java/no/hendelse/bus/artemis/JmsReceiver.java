package no.hendelse.bus.artemis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.TextMessage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.bridge.Transport;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.jspecify.annotations.Nullable;

/** A queue's one consumer, which acknowledges by committing. */
final class JmsReceiver implements Transport.Receiver {
    private static final int MOST = 200;

    private final JmsSession session;
    private final String queue;
    private @Nullable MessageConsumer consumer;

    JmsReceiver(JmsSession session, String queue) throws ActiveMQException {
        this.session = session;
        this.queue = queue;
        // Artemis would create a mistyped one.
        if (!query().isExists()) {
            throw new Refusal("Artemis has no queue " + queue);
        }
    }

    private MessageConsumer subscribe() throws JMSException, ActiveMQException {
        ClientSession.QueueQuery found = query();
        // A frozen node's consumer keeps its messages until its connection lapses, and we would get later ones first.
        if (found.getConsumerCount() > 0) {
            throw new IllegalStateException(
                    "The queue " + queue + " has another consumer, and two would break the order");
        }
        try {
            // With its address, which a subscription's queue is found only by.
            String name = found.getAddress() + "::" + queue.replaceFirst(".*::", "");
            return session.jms().createConsumer(session.jms().createQueue(name));
        } catch (JMSSecurityException e) {
            throw new Refusal("Artemis refuses", e);
        }
    }

    private ClientSession.QueueQuery query() throws ActiveMQException {
        return session.core().queueQuery(SimpleString.of(queue));
    }

    @Override
    public List<Incoming> receive(Duration patience) throws JMSException, ActiveMQException {
        if (consumer == null) {
            consumer = subscribe();
        }
        List<Incoming> messages = new ArrayList<>();
        long bytes = 0;
        // Not receiveNoWait, which asks the broker when the client has none.
        for (Message next = consumer.receive(patience.toMillis()); next != null; ) {
            Incoming message = incoming(next);
            messages.add(message);
            bytes += message.body().length;
            next = messages.size() < MOST && bytes < MOST_BYTES ? consumer.receive(1) : null;
        }
        return messages;
    }

    private Incoming incoming(Message message) throws JMSException {
        Map<String, String> headers = new HashMap<>();
        for (Object name : Collections.list((Enumeration<?>) message.getPropertyNames())) {
            Object value = message.getObjectProperty(name.toString());
            headers.put(
                    name.toString(),
                    value instanceof byte[] bytes ? Incoming.headerText(bytes) : String.valueOf(value));
        }
        // It rises when a message comes again, which is still the same message.
        headers.remove("JMSXDeliveryCount");
        Optional.ofNullable(message.getJMSMessageID()).ifPresent(id -> headers.put("JMSMessageID", id));
        Optional.ofNullable(message.getJMSType()).ifPresent(type -> headers.put("JMSType", type));
        long sent = message.getJMSTimestamp();
        return new Incoming(
                queue,
                headers.get("JMSXGroupID"),
                headers,
                bodyOf(message),
                sent > 0 ? Instant.ofEpochMilli(sent) : null);
    }

    /** Any other kind comes as its raw bytes, so that no object is ever deserialized. */
    private static byte[] bodyOf(Message message) throws JMSException {
        if (message instanceof TextMessage text) {
            return requireNonNullElse(text.getText(), "").getBytes(UTF_8);
        }
        if (message instanceof BytesMessage) {
            byte[] bytes = message.getBody(byte[].class);
            return bytes == null ? new byte[0] : bytes;
        }
        ActiveMQBuffer buffer = ((ActiveMQMessage) message).getCoreMessage().getReadOnlyBodyBuffer();
        byte[] bytes = new byte[buffer.readableBytes()];
        buffer.readBytes(bytes);
        return bytes;
    }

    @Override
    public void acknowledge() throws JMSException {
        session.jms().commit();
    }

    @Override
    public OptionalLong lag() throws ActiveMQException {
        ClientSession.QueueQuery state = query();
        if (consumer != null && state.getConsumerCount() == 0) {
            throw new IllegalStateException("Artemis has ended the subscription to " + queue);
        }
        return OptionalLong.of(state.getMessageCount());
    }

    @Override
    public void close() throws JMSException {
        session.close();
    }
}
