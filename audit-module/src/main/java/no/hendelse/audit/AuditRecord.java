package no.hendelse.audit;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.Envelope;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.platform.Listed;

/** One line of the trail. It can never be changed, so it holds no personal data. */
@Entity
@Table(schema = "audit", name = "records")
public class AuditRecord extends Listed {
    @Id
    @Column(name = "event_id")
    private String eventId;

    private String topic;

    @Column(name = "booking_id")
    private UUID bookingId;

    @Column(name = "tenant_id")
    private String tenantId;

    @Column(name = "correlation_id")
    private String correlationId;

    @Column(name = "occurred_at")
    private Instant occurredAt;

    private String summary;

    record View(
            String eventId,
            String topic,
            UUID bookingId,
            String tenantId,
            String correlationId,
            Instant occurredAt,
            String summary) {}

    protected AuditRecord() {}

    AuditRecord(BookingEvent event, Envelope envelope, String summary) {
        this.eventId = envelope.id();
        this.topic = envelope.topic();
        this.bookingId = event.bookingId();
        this.tenantId = event.tenantId();
        this.correlationId = envelope.correlationId();
        this.occurredAt = envelope.createdAt();
        this.summary = summary;
    }

    View view() {
        return new View(eventId, topic, bookingId, tenantId, correlationId, occurredAt, summary);
    }
}
