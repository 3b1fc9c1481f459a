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
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;

/** Sends persistent text messages to JMS topics, in one transaction for each topic. */
final class JmsPublisher implements Transport.Publisher {
    private final JmsSession session;

    JmsPublisher(JmsSession session) {
        this.session = session;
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
        if (!hasSubscription(topic)) {
            return Answer.refused("The JMS topic " + topic + " has no subscription, so Artemis would drop the message");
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
            if (!(e.getCause() instanceof ActiveMQSecurityException)) {
                throw e;
            }
            session.jms().rollback();
            return Answer.refused("Artemis refuses: " + e.getMessage());
        }
    }

    private boolean hasSubscription(String topic) throws ActiveMQException {
        for (SimpleString queue :
                session.core().addressQuery(SimpleString.of(topic)).getQueueNames()) {
            if (session.core().queueQuery(queue).getRoutingType() == RoutingType.MULTICAST) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() throws JMSException {
        session.close();
    }
}
