package no.hendelse.notifications;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Personal;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** A message for one recipient: an email address, or {@code tenant:ID}, {@code user:ID} or {@code booking:ID} while we know none. */
@Entity
@Table(schema = "notifications", name = "notifications")
public class Notification extends Listed {
    @Id
    private String id;

    @Column(name = "event_id")
    private String eventId;

    private String topic;

    @Column(name = "booking_id")
    private @Nullable UUID bookingId;

    private String recipient;
    private String subject;
    private String body;

    @Column(name = "mailed_at")
    private @Nullable Instant mailedAt;

    record View(
            String id,
            String eventId,
            String topic,
            @Nullable UUID bookingId,
            String recipient,
            String subject,
            String body,
            @Nullable Instant mailedAt,
            Instant createdAt) {}

    protected Notification() {}

    Notification(
            String id, Envelope envelope, @Nullable UUID bookingId, String recipient, String subject, String body) {
        this.id = id;
        this.eventId = envelope.id();
        this.topic = envelope.topic();
        this.bookingId = bookingId;
        this.recipient = recipient;
        this.subject = subject;
        this.body = recipient.equals(Personal.ERASED) ? Personal.ERASED : body;
    }

    void address(String email) {
        recipient = email;
    }

    boolean awaitsMail() {
        return mailedAt == null && recipient.contains("@") && !recipient.startsWith(Contact.TENANT);
    }

    View view() {
        return new View(id, eventId, topic, bookingId, recipient, subject, body, mailedAt, createdAt());
    }
}
