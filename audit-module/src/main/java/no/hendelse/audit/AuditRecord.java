package no.hendelse.audit;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Received;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** One line of the trail. It can never be changed, so it holds no personal data. */
@Entity
@Table(schema = "audit", name = "records")
public class AuditRecord extends Listed {
    @Id
    @Column(name = "event_id")
    private String eventId;

    private String topic;

    @Column(name = "booking_id")
    private @Nullable UUID bookingId;

    private @Nullable String key;

    @Column(name = "tenant_id")
    private @Nullable String tenantId;

    @Column(name = "correlation_id")
    private String correlationId;

    @Column(name = "occurred_at")
    private Instant occurredAt;

    private String summary;

    record View(
            String eventId,
            String topic,
            @Nullable UUID bookingId,
            @Nullable String key,
            @Nullable String tenantId,
            String correlationId,
            Instant occurredAt,
            String summary) {
        static View of(Received<DomainEvent> received) {
            Envelope envelope = received.envelope();
            return new View(
                    envelope.id(),
                    envelope.topic(),
                    received.event() instanceof BookingEvent booking ? booking.bookingId() : null,
                    envelope.key(),
                    envelope.tenantId(),
                    envelope.correlationId(),
                    envelope.createdAt(),
                    Summaries.of(received.event()));
        }
    }

    protected AuditRecord() {}

    View view() {
        return new View(eventId, topic, bookingId, key, tenantId, correlationId, occurredAt, summary);
    }
}
