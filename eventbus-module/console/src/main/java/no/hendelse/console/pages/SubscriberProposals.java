package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.status.BridgeStatus;
import no.hendelse.bus.bridge.status.Bridges;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.Rebuilds;
import no.hendelse.bus.internal.admin.Runs;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.operations.Workloads;
import no.hendelse.console.Filters;

/** The actions on a subscriber, and on the replays, backfills and rebuilds that feed it. */
@RequestScoped
class SubscriberProposals {
    private static final int RECENT_BACKFILLS = 20;

    @Inject
    Subscribers subscribers;

    @Inject
    Backfills backfills;

    @Inject
    Rebuilds rebuilds;

    @Inject
    Runs runs;

    @Inject
    Workloads workloads;

    @Inject
    Words words;

    @Inject
    Stoppages stoppages;

    @Inject
    Bridges bridges;

    private SubscriberStatus subscriber() {
        return subscribers.get(Parameters.require("subscriber"));
    }

    Proposal pause() {
        SubscriberStatus subscriber = subscriber();
        if (subscriber.paused()) {
            throw Proposal.nothingToDo(subscriber.name() + " is "
                    + (subscriber.pausedBecause() == null ? "paused" : "disabled") + " already.");
        }
        return new Proposal("Pause", "Pause " + subscriber.name() + "?")
                .says("It starts no attempt on any node until it is resumed, even after a restart.")
                .says("Its deliveries wait, and none is lost.")
                .saysAny(importOf(subscriber)
                        .map(source -> "The bridge also stops importing from " + source
                                + ". Messages wait at the broker, which may remove them at its retention.")
                        .orElse(""))
                .does(operator -> subscribers.pause(subscriber.name(), operator));
    }

    /** Empty unless the subscriber is a bridge that imports. */
    private Optional<String> importOf(SubscriberStatus subscriber) {
        return bridges.all(workloads.now()).stream()
                .filter(bridge -> bridge.subscriber().equals(subscriber.name()))
                .flatMap(bridge -> Stream.ofNullable(bridge.imports()))
                .map(BridgeStatus.Direction::destination)
                .findFirst();
    }

    Proposal resume() {
        SubscriberStatus subscriber = subscriber();
        if (!subscriber.paused()) {
            throw Proposal.nothingToDo(subscriber.name() + " is not paused.");
        }
        return new Proposal("Resume", "Resume " + subscriber.name() + "?")
                .says("It goes on in order with what has waited, which is now "
                        + words.count(
                                subscriber.counts().unsettled()
                                        - subscriber.counts().dead(),
                                "delivery.",
                                "deliveries."))
                .says(
                        subscriber.counts().dead(),
                        "dead letter stays dead until you replay it.",
                        "dead letters stay dead until you replay them.")
                .saysAny(importOf(subscriber)
                        .map(source -> "The bridge also goes on importing from " + source + ".")
                        .orElse(""))
                .given(String.valueOf(subscriber.pausedAt()))
                .does(operator -> subscribers.resume(subscriber.name(), operator));
    }

    Proposal retire() {
        SubscriberStatus subscriber = subscriber();
        if (!subscriber.removed() && subscriber.unhandledTopics().isEmpty()) {
            throw Proposal.nothingToDo("a running node handles each of " + subscriber.name() + "'s topics.");
        }
        long discarded = workloads.now().loads().stream()
                .filter(load -> load.subscriber().equals(subscriber.name())
                        && subscriber.unhandledTopics().contains(load.topic()))
                .mapToLong(load -> load.counts().unsettled())
                .sum();
        return new Proposal(
                        "Retire",
                        "Retire " + subscriber.name()
                                + (subscriber.removed() ? "?" : " from the topics that it has dropped?"))
                .says("It gets no more of " + words.list(subscriber.unhandledTopics()) + ".")
                .discardsUnsettled(discarded)
                .given(subscriber.unhandledTopics(), subscriber.removed())
                .does(operator -> subscribers.retire(subscriber.name(), operator));
    }

    Proposal backfill(Instant asOf) {
        Backfills.Request typed = new Filters(Parameters::find, asOf).backfill("eventKey");
        Backfills.Request request = typed.before(asOf);
        Backfills.Preview preview = backfills.preview(request);
        if (preview.total() == 0) {
            throw Proposal.nothingToDo("there is no event on " + words.list(preview.topics())
                    + (request.tenantId() == null && request.key() == null
                            ? " in that time."
                            : " that fits the form."));
        }
        SubscriberStatus subscriber = subscriber();
        Proposal proposal = new Proposal(
                        "Start backfill",
                        "Backfill " + words.count(preview.total(), "event", "events") + " to " + subscriber.name()
                                + "?")
                .says("It gets them in their original order, from " + words.list(preview.topics())
                        + (request.tenantId() == null ? "" : ", for the tenant " + request.tenantId())
                        + (request.key() == null ? "" : ", with the key " + request.key())
                        + words.period(typed.since(), typed.until())
                                .map(period -> ", fired " + period)
                                .orElse("") + ".")
                .says(preview.repeated(), "will be repeated, so its handlers must recognise what is done.")
                .says(preview.discarded(), "that an operator discarded will be handled after all.")
                .says(preview.fresh(), "will be new to it.")
                .says(
                        preview.skipped(),
                        "is skipped, unless its earlier delivery is settled before its turn.",
                        "are skipped, unless their earlier deliveries are settled before their turn.")
                .saysAny(stoppages.of(subscriber))
                .atMost(preview.total())
                .given(preview.topics(), preview.discarded())
                .does(operator -> backfills.start(request, operator));
        runs.list("backfill", new Window(RECENT_BACKFILLS, null, true)).items().stream()
                .filter(run -> run.subscriber().equals(subscriber.name()))
                .findFirst()
                .ifPresent(last -> proposal.says("Its last backfill, of " + words.count(last.total(), "event", "events")
                        + ", was started " + words.relative(last.createdAt()) + ". This is another."));
        return proposal;
    }

    Proposal rebuild() {
        SubscriberStatus subscriber = subscriber();
        Backfills.Preview preview = rebuilds.preview(subscriber.name());
        Proposal proposal = new Proposal(
                        "Rebuild",
                        "Rebuild " + subscriber.name() + " from " + words.count(preview.total(), "event", "events")
                                + "?")
                .says(
                        "Its read model is emptied at once, and is incomplete until the rebuild has ended. It cannot be stopped.")
                .says(
                        "It gets all of " + words.list(preview.topics())
                                + " in their original order, also those fired until you confirm. Later events wait behind those.")
                .says(preview.skipped(), "unsettled delivery is replaced.", "unsettled deliveries are replaced.")
                .says(preview.discarded(), "that an operator discarded will be handled after all.")
                .saysAny(stoppages.of(subscriber))
                .irreversible()
                .does(operator -> rebuilds.start(subscriber.name(), operator));
        List<Runs.Run> replaced = runs.running().stream()
                .filter(run -> run.subscriber().equals(subscriber.name()))
                .toList();
        replaced.forEach(run -> proposal.says("This ends its running " + run.kind() + ", which was started "
                + words.relative(run.createdAt()) + "."));
        return proposal.given(preview.topics(), runs.lastId("rebuild", subscriber.name()));
    }

    Proposal cancel() {
        Runs.Run run = runs.find(Parameters.require("kind"), Parameters.require("run"))
                .filter(found -> found.state().equals("running") && found.remaining() > 0)
                .orElseThrow(() -> Proposal.nothingToDo("it has ended, or handed over all that it had."));
        return new Proposal("Stop the " + run.kind(), "Stop this " + run.kind() + "?")
                .says(run.description() + ".")
                .says(words.number(run.done() + run.underway()) + " of " + words.number(run.total())
                        + " have been handed over so far, and those still run.")
                .says(words.number(run.remaining())
                        + (run.kind().equals("replay")
                                ? " are queued now, and stay dead."
                                : " are queued now, and are not handed over."))
                .does(operator -> runs.cancel(run, operator));
    }
}
