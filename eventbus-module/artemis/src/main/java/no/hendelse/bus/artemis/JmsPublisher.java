package no.hendelse.bus.artemis;

import static java.util.Objects.requireNonNull;

import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.TextMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;
import org.apache.activemq.artemis.api.core.ActiveMQAddressFullException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.SimpleString;

/** Sends persistent text messages to JMS topics, in one transaction for each topic. */
final class JmsPublisher implements Transport.Publisher {
    private final JmsSession session;

    private final JmsSubscriptions subscriptions;
    private final boolean diverted;

    JmsPublisher(JmsSession session, boolean diverted) {
        this.session = session;
        this.subscriptions = new JmsSubscriptions(session.core());
        this.diverted = diverted;
    }

    @Override
    public void check() throws ActiveMQException {
        session.core().queueQuery(SimpleString.of("hendelse.check"));
    }

    @Override
    public List<Answer> publish(List<Outgoing> messages) throws JMSException, ActiveMQException {
        Map<String, Answer> byTopic = new HashMap<>();
        for (Map.Entry<String, List<Outgoing>> topic : messages.stream()
                .collect(Collectors.groupingBy(Outgoing::destination))
                .entrySet()) {
            byTopic.put(topic.getKey(), send(topic.getKey(), topic.getValue()));
        }
        return messages.stream()
                .map(message -> requireNonNull(byTopic.get(message.destination())))
                .toList();
    }

    private Answer send(String topic, List<Outgoing> messages) throws JMSException, ActiveMQException {
        if (!diverted && !subscriptions.existFor(topic)) {
            return Answer.refused("The JMS topic " + topic + " has no subscription, so Artemis would drop the message."
                    + " If a divert takes its messages, add " + JmsSession.DIVERTED + "=true to the URL");
        }
        try (MessageProducer producer =
                session.jms().createProducer(session.jms().createTopic(topic))) {
            for (Outgoing message : messages) {
                TextMessage text =
                        session.jms().createTextMessage(message.event().structured());
                // For selectors.
                text.setJMSType(message.event().attribute("type"));
                producer.send(text);
            }
            session.jms().commit();
            return Answer.STORED;
        } catch (JMSException e) {
            boolean isFull = e.getCause() instanceof ActiveMQAddressFullException;
            if (!isFull && !(e.getCause() instanceof ActiveMQSecurityException)) {
                throw e;
            }
            session.jms().rollback();
            return isFull
                    ? Answer.blocked("The JMS topic " + topic + " is full")
                    : Answer.refused("Artemis refuses: " + e.getMessage());
        }
    }

    @Override
    public void close() throws JMSException {
        session.close();
    }
}
