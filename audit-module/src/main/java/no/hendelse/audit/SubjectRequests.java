package no.hendelse.audit;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.operations.Backlog;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Setting;
import no.hendelse.catalog.DeletionCancelled;
import no.hendelse.catalog.DeletionScheduled;
import no.hendelse.catalog.ExportRequested;
import no.hendelse.http.Problem;
import no.hendelse.platform.SerialSubscribers;

/** The use cases of data subjects' requests. */
@ApplicationScoped
class SubjectRequests {
    private static final Setting GRACE = Setting.named("erasure.grace");

    @Inject
    EntityManager entities;

    @Inject
    Event<DomainEvent> events;

    @Inject
    EventBus bus;

    @Inject
    Backlog backlog;

    void check(@Observes BusStarting start) {
        SerialSubscribers.require("audit", "a reader who follows the trail's cursor could miss a record");
        SerialSubscribers.require("gdpr", "two erasures would wait for each other");
        grace();
    }

    /** Well inside the month that the GDPR allows. */
    private static Duration grace() {
        return GRACE.find(Durations::parse).orElse(Duration.ofDays(14));
    }

    void create(UUID id, SubjectRequest.Kind kind, String email) {
        boolean export = kind == SubjectRequest.Kind.EXPORT;
        Instant dueAt = Instant.now().plus(export ? Duration.ZERO : grace()).truncatedTo(ChronoUnit.MICROS);
        entities.persist(new SubjectRequest(id, kind, email, dueAt));
        events.fire(export ? new ExportRequested(id, email) : new DeletionScheduled(id, email, dueAt));
    }

    @Transactional
    SubjectRequest.View cancel(UUID id) {
        SubjectRequest request = lock(id);
        request.cancel();
        events.fire(new DeletionCancelled(id));
        return request.view();
    }

    /** Removes the request's jobs that wait for their time, since it has left them nothing to do. */
    void cancelJobs(UUID id) {
        backlog.plannedJobs(id.toString()).forEach(bus::cancel);
    }

    @Transactional
    SubjectRequest.View view(UUID id) {
        return find(id, LockModeType.NONE).view();
    }

    SubjectRequest lock(UUID id) {
        return find(id, LockModeType.PESSIMISTIC_WRITE);
    }

    List<SubjectRequest> of(String email) {
        return entities.createQuery(
                        "select r from SubjectRequest r where lower(r.email) = lower(:email) order by r.seq",
                        SubjectRequest.class)
                .setParameter("email", email)
                .setLockMode(LockModeType.PESSIMISTIC_WRITE)
                .getResultList();
    }

    private SubjectRequest find(UUID id, LockModeType lock) {
        SubjectRequest request = entities.find(SubjectRequest.class, id, lock);
        if (request == null) {
            throw Problem.notFound(
                    "There is no request " + id + " in " + Environment.current().id());
        }
        return request;
    }
}
