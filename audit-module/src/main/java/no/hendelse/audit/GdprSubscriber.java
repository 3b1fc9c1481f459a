package no.hendelse.audit;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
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
import org.jspecify.annotations.Nullable;

/** Carries out requests, with a job for each module. A request's jobs share its key, so it ends only when all have succeeded. */
@Subscriber(value = "gdpr", timeout = "10m")
class GdprSubscriber {
    private static final Duration EXPORT_KEPT = Duration.ofDays(30);

    /** All that was known before an erasure is gone after two rounds. More would only chase someone who keeps booking. */
    private static final int MOST_ROUNDS = 4;

    @EventTopic(
            name = "audit.gdpr.begin",
            producer = "audit",
            description = "A job that begins an export, or an erasure whose grace period is over")
    record Begin(@Key UUID requestId) implements Job {}

    @EventTopic(name = "audit.gdpr.part", producer = "audit", description = "A job that has one module export or erase")
    record Part(@Key UUID requestId, String module) implements Job {}

    @EventTopic(name = "audit.gdpr.finish", producer = "audit", description = "A job that ends an export or an erasure")
    record Finish(@Key UUID requestId, @Nullable Integer round) implements Job {}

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
    PersonalEvents events;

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
        PersonalData.Subject person = identify(new PersonalData.Subject(request.email(), Set.of(), Set.of()));
        // Read again, since a module may have cleared the persistence context.
        requests.lock(job.requestId()).begin(person);
        if (request.kind() == SubjectRequest.Kind.ERASURE) {
            // The events go first, or one that is delivered in between would bring the person back to a module.
            bus.enqueue(new Part(job.requestId(), EventsData.NAME));
            startRound(job.requestId(), person.email(), 1);
        } else {
            modules.forEach(module -> bus.enqueue(new Part(job.requestId(), module.name())));
            bus.enqueue(new Finish(job.requestId(), null));
        }
    }

    /** Adds what the modules know of the person now. */
    private PersonalData.Subject identify(PersonalData.Subject soFar) {
        String email = soFar.email();
        Set<PersonalEvents.Key> keys = new HashSet<>(soFar.keys());
        Set<String> names = new HashSet<>(soFar.names());
        for (PersonalData module : modules) {
            PersonalData.Subject known = module.identify(email);
            keys.addAll(known.keys());
            names.addAll(known.names());
        }
        PersonalData.Subject identified = new PersonalData.Subject(email, Set.copyOf(keys), names);
        modules.forEach(module -> keys.addAll(module.moreKeys(identified)));
        return new PersonalData.Subject(email, keys, names);
    }

    /** Each module is erased twice, since a handler that ran during the first time may have copied the person from one table to another. */
    private void startRound(UUID requestId, String email, int round) {
        erased.begin(email);
        List<String> names = modules.stream()
                .map(PersonalData::name)
                .filter(name -> !name.equals(EventsData.NAME))
                .sorted()
                .toList();
        Stream.concat(names.stream(), names.stream()).forEach(name -> bus.enqueue(new Part(requestId, name)));
        bus.enqueue(new Finish(requestId, round));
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
                events.awaitRunningHandlers();
                module.erase(subject);
                module.retained(subject)
                        .ifPresent(what -> requests.lock(job.requestId()).noteRetained(module.name(), what));
            }
        });
    }

    @Handles
    void on(Finish job) {
        SubjectRequest request = requests.lock(job.requestId());
        int round = requireNonNullElse(job.round(), 1);
        if (request.kind() == SubjectRequest.Kind.ERASURE && round < MOST_ROUNDS && hasReturned(request)) {
            PersonalData.Subject person = identify(request.subject().orElseThrow());
            requests.lock(job.requestId()).begin(person);
            startRound(job.requestId(), person.email(), round + 1);
            return;
        }
        request.complete();
        if (request.kind() == SubjectRequest.Kind.EXPORT) {
            bus.enqueue(new Expire(job.requestId()), Instant.now().plus(EXPORT_KEPT));
        } else {
            erased.end(request.email());
            for (SubjectRequest theirs : requests.of(request.email())) {
                theirs.forgetPerson();
                exports.forget(theirs.id());
                requests.cancelJobs(theirs.id());
            }
            completed.fire(new DeletionCompleted(job.requestId()));
        }
    }

    /** Erases the events once more. If any had the person again, as after a new booking, the modules may have them too. */
    private boolean hasReturned(SubjectRequest erasure) {
        events.awaitRunningHandlers();
        return erasure.subject()
                .filter(person -> events.erase(person.email(), person.keys(), person.names()))
                .isPresent();
    }

    @Handles
    void on(Expire job) {
        exports.forget(job.requestId());
    }
}
