package no.hendelse.audit;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.List;
import no.hendelse.bus.ComputedTopics;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Received;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.DeletionCancelled;
import no.hendelse.catalog.DeletionScheduled;
import no.hendelse.catalog.ExportRequested;
import no.hendelse.platform.Schema;

/** Serial, so that the trail has one order, and a reader who follows its cursor misses no record. */
@Subscriber("audit")
class AuditSubscriber implements ComputedTopics {
    @Produces
    static final Schema SCHEMA = new Schema("audit");

    /** A backfill repeats events, and those are passed over. */
    private static final String KEEP = """
            insert into audit.records (event_id, topic, booking_id, key, tenant_id, correlation_id, occurred_at, summary, created_at)
            select line ->> 'eventId', line ->> 'topic', cast(line ->> 'bookingId' as uuid), line ->> 'key', line ->> 'tenantId',
                   line ->> 'correlationId', cast(line ->> 'occurredAt' as timestamptz), line ->> 'summary', statement_timestamp()
            from json_array_elements(cast(?1 as json)) with ordinality lines (line, n) order by n
            on conflict (event_id) do nothing returning event_id""";

    @Inject
    EntityManager entities;

    @Inject
    EventBus bus;

    @Inject
    SubjectRequests requests;

    @Override
    public List<String> topics() {
        return Summaries.topics();
    }

    @Handles
    void on(List<Received<DomainEvent>> events) {
        String lines = Json.MAPPER.writeValueAsString(
                events.stream().map(AuditRecord.View::of).toList());
        List<?> kept = entities.createNativeQuery(KEEP).setParameter(1, lines).getResultList();
        for (Received<DomainEvent> received : events) {
            received.asCause(() ->
                    followUp(received.event(), kept.contains(received.envelope().id())));
        }
    }

    private void followUp(DomainEvent event, boolean isNew) {
        if (event instanceof ExportRequested export && isNew) {
            bus.enqueue(new GdprSubscriber.Begin(export.requestId()));
        } else if (event instanceof DeletionScheduled deletion && isNew) {
            bus.enqueue(new GdprSubscriber.Begin(deletion.requestId()), deletion.dueAt());
        } else if (event instanceof DeletionCancelled cancelled) {
            requests.cancelJobs(cancelled.requestId());
        }
    }
}
