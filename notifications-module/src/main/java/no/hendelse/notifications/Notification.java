package no.hendelse.notifications;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.Envelope;
import no.hendelse.platform.Listed;

/** A message for a booker. An event leads to at most one. */
@Entity
@Table(schema = "notifications", name = "notifications")
public class Notification extends Listed {
    @Id
    @Column(name = "event_id")
    private String eventId;

    private String topic;

    @Column(name = "booking_id")
    private UUID bookingId;

    private String recipient;
    private String subject;
    private String body;

    record View(
            String eventId,
            String topic,
            UUID bookingId,
            String recipient,
            String subject,
            String body,
            Instant createdAt) {}

    protected Notification() {}

    Notification(Envelope envelope, UUID bookingId, String recipient, String subject, String body) {
        this.eventId = envelope.id();
        this.topic = envelope.topic();
        this.bookingId = bookingId;
        this.recipient = recipient;
        this.subject = subject;
        this.body = body;
    }

    View view() {
        return new View(eventId, topic, bookingId, recipient, subject, body, createdAt());
    }
}
