package no.hendelse.bus.internal.broker;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.internal.catalog.SubscriberModel;

/** A {@link Message} as JMS properties. */
final class JmsMessages {
    private JmsMessages() {}

    /** Artemis refuses to reopen a subscription with another selector, so this text must never change. */
    static String selector(String subscriber) {
        return "recipients LIKE '%," + subscriber + (subscriber.equals(SubscriberModel.ENDPOINTS) ? "%'" : ",%'");
    }

    static jakarta.jms.Message write(JMSContext context, Message message) {
        jakarta.jms.Message jms = context.createMessage();
        try {
            jms.setStringProperty("kind", message.kind().name());
            jms.setStringProperty("eventId", message.eventId());
            jms.setStringProperty("topic", message.topic());
            jms.setLongProperty("position", message.position());
            jms.setIntProperty("generation", message.generation());
            jms.setStringProperty("recipients", "," + String.join(",", message.recipients()) + ",");
            jms.setLongProperty("sentAt", ChronoUnit.MICROS.between(Instant.EPOCH, message.sentAt()));
            if (message.group() != null) {
                jms.setStringProperty("JMSXGroupID", message.group());
            }
            return jms;
        } catch (JMSException e) {
            throw new JMSRuntimeException("Cannot write a message", null, e);
        }
    }

    /** Empty for a message that is not ours. */
    static Optional<Message> read(jakarta.jms.Message jms) throws JMSException {
        String kind = jms.getStringProperty("kind");
        Optional<Message.Kind> known = Stream.of(Message.Kind.values())
                .filter(ours -> ours.name().equals(kind))
                .findFirst();
        if (known.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Message(
                known.get(),
                jms.getStringProperty("eventId"),
                jms.getStringProperty("topic"),
                jms.getLongProperty("position"),
                jms.getIntProperty("generation"),
                List.of(jms.getStringProperty("recipients").substring(1).split(",")),
                jms.getStringProperty("JMSXGroupID"),
                Duration.ZERO,
                Instant.EPOCH.plus(jms.getLongProperty("sentAt"), ChronoUnit.MICROS),
                jms.getJMSRedelivered()));
    }
}
