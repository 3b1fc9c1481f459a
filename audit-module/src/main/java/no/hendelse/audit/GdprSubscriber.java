package no.hendelse.audit;

import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.operations.ErasedPeople;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.catalog.DeletionCompleted;
import no.hendelse.platform.PersonalData;

/** Carries out requests, with a job for each module. A request's jobs share its key, so it ends only when all have succeeded. */
@Subscriber(value = "gdpr", timeout = "10m")
class GdprSubscriber {
    private static final Duration EXPORT_KEPT = Duration.ofDays(30);

    @EventTopic(
            name = "audit.gdpr.begin",
            producer = "audit",
            description = "A job that begins an export, or an erasure whose grace period is over")
    record Begin(@Key UUID requestId) implements Job {}

    @EventTopic(name = "audit.gdpr.part", producer = "audit", description = "A job that has one module export or erase")
    record Part(@Key UUID requestId, String module) implements Job {}

    @EventTopic(name = "audit.gdpr.finish", producer = "audit", description = "A job that ends an export or an erasure")
    record Finish(@Key UUID requestId) implements Job {}

    @EventTopic(name = "audit.gdpr.expire", producer = "audit", description = "A job that deletes an old export")
    record Expire(@Key UUID requestId) implements Job {}

    @Inject
    Instance<PersonalData> modules;

    @Inject
    SubjectRequests requests;

    @Inject
    Exports exports;

    @Inject
    ErasedPeople erased;

    @Inject
    EventBus bus;

    @Inject
    Event<DeletionCompleted> completed;

    @Handles
    void on(Begin job) {
        SubjectRequest request = requests.lock(job.requestId());
        if (request.state() != SubjectRequest.State.SCHEDULED) {
            return;
        }
        String email = request.email();
        List<PersonalData.Subject> known =
                modules.stream().map(module -> module.identify(email)).toList();
        PersonalData.Subject person = new PersonalData.Subject(
                email,
                known.stream().flatMap(subject -> subject.keys().stream()).collect(Collectors.toSet()),
                known.stream().flatMap(subject -> subject.names().stream()).collect(Collectors.toSet()));
        // Read again, since a module may have cleared the persistence context.
        requests.lock(job.requestId()).begin(person);
        if (request.kind() == SubjectRequest.Kind.ERASURE) {
            erased.add(
                    email, person.keys().stream().map(PersonalEvents.Key::value).toList());
        }
        // The events go first, or one that is delivered in between would bring the person back to a module.
        modules.stream()
                .map(PersonalData::name)
                .sorted(Comparator.comparing((String name) -> !name.equals(EventsData.NAME))
                        .thenComparing(Comparator.naturalOrder()))
                .forEach(name -> bus.enqueue(new Part(job.requestId(), name)));
        bus.enqueue(new Finish(job.requestId()));
    }

    @Handles
    void on(Part job) {
        SubjectRequest request = requests.lock(job.requestId());
        PersonalData module = modules.stream()
                .filter(candidate -> candidate.name().equals(job.module()))
                .findFirst()
                .orElseThrow(() -> new PermanentFailure("This build has no module " + job.module()));
        request.subject().ifPresent(subject -> {
            if (request.kind() == SubjectRequest.Kind.EXPORT) {
                exports.add(job.requestId(), module.name(), module.export(subject));
            } else {
                module.erase(subject);
            }
        });
    }

    @Handles
    void on(Finish job) {
        SubjectRequest request = requests.lock(job.requestId());
        request.complete();
        if (request.kind() == SubjectRequest.Kind.EXPORT) {
            bus.enqueue(new Expire(job.requestId()), Instant.now().plus(EXPORT_KEPT));
        } else {
            for (SubjectRequest theirs : requests.of(request.email())) {
                theirs.forgetPerson();
                exports.forget(theirs.id());
                requests.cancelJobs(theirs.id());
            }
            completed.fire(new DeletionCompleted(job.requestId()));
        }
    }

    @Handles
    void on(Expire job) {
        exports.forget(job.requestId());
    }
}
