package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import no.hendelse.bus.internal.admin.Causes;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.console.Filters;
import no.hendelse.http.Problem;

/** The actions on dead letters and failing deliveries. Each leaves alone what has died or begun to fail since its preview. */
@RequestScoped
class FailureProposals {
    private static final int GROUPS = 500;

    @Inject
    FailedDeliveries deadLetters;

    @Inject
    Subscribers subscribers;

    @Inject
    Words words;

    @Inject
    Stoppages stoppages;

    Proposal replay(Instant asOf) {
        FailureFilter filter = filter(asOf);
        return waitsForTheirSubscribers(aboutDeadLetters("Replay", filter, "after them.")
                .says(
                        "Each runs again from the start of its retry schedule. One whose cause is not fixed will die again.")
                .does(operator -> deadLetters.replay(filter, operator)));
    }

    Proposal discard(Instant asOf) {
        FailureFilter filter = filter(asOf);
        boolean whileFailing = new Filters(Parameters::find).discardsFailing();
        Proposal proposal =
                whileFailing ? aboutFailingToDiscard(filter) : aboutDeadLetters("Discard", filter, "without them.");
        deadLetters
                .ifDiscarded(filter, whileFailing)
                .forEach((sentence, count) -> proposal.says("For "
                        + (whileFailing
                                ? words.count(count, "delivery", "deliveries")
                                : words.count(count, "dead letter", "dead letters"))
                        + ": " + sentence));
        return waitsForTheirSubscribers(proposal)
                .says(
                        "A discarded delivery is never handled. Only a backfill or a rebuild can hand its event over again, and a job never runs again.")
                .irreversible()
                .does(operator -> deadLetters.discard(filter, whileFailing, operator));
    }

    private Proposal aboutFailingToDiscard(FailureFilter filter) {
        Causes causes = failingNow(filter);
        return about("Discard", causes, "failing delivery", "failing deliveries")
                .says("A delivery whose handler is running at that moment is not discarded.")
                .says(
                        causes.holds(),
                        "later delivery is held behind them, and will run without them.",
                        "later deliveries are held behind them, and will run without them.");
    }

    private Causes failingNow(FailureFilter filter) {
        Causes causes = deadLetters.summaryOfFailing(filter, GROUPS);
        if (causes.count() == 0) {
            throw Proposal.nothingToDo("no such delivery is failing now. It has succeeded, or become a dead letter.");
        }
        return causes;
    }

    Proposal retry(Instant asOf) {
        FailureFilter filter = filter(asOf);
        Proposal proposal = about("Retry", failingNow(filter), "failing delivery", "failing deliveries")
                .says(
                        "Each becomes due now, without the rest of its wait. One that fails its last attempt becomes a dead letter.")
                .does(operator -> deadLetters.retryFailing(filter, operator));
        for (SubscriberStatus subscriber : subscribersIn(proposal)) {
            if (subscriber.throttledUntil() != null) {
                proposal.says(subscriber.name()
                        + " has asked for no requests for now. This ends that, so its pending deliveries go too.");
            }
            if (subscriber.throttledUntil() == null || subscriber.paused() || subscriber.removed()) {
                proposal.saysAny(stoppages.of(subscriber));
            }
        }
        return proposal;
    }

    private static FailureFilter filter(Instant asOf) {
        List<String> picked = Parameters.all("pick");
        FailureFilter filter = new Filters(Parameters::find, asOf).failures(picked.isEmpty() ? null : picked);
        if (filter.equals(FailureFilter.ALL) && Parameters.find("all").isEmpty()) {
            throw Problem.badRequest("Nothing was selected.");
        }
        return filter.before(asOf);
    }

    private Proposal aboutDeadLetters(String verb, FailureFilter filter, String whenHeldOnesRun) {
        Causes all = deadLetters.summary(filter, GROUPS);
        Causes free = all.queued() == 0 ? all : deadLetters.preview(filter, GROUPS);
        if (free.count() == 0) {
            throw Proposal.nothingToDo(
                    all.queued() == 0
                            ? "they have been replayed or discarded already."
                            : "a running replay has queued them already.");
        }
        return about(verb, free, "dead letter", "dead letters")
                .says(
                        all.queued(),
                        "more is queued in a running replay, and stays there.",
                        "more are queued in a running replay, and stay there.")
                .says(
                        free.holds(),
                        "later delivery is held behind them, and will run " + whenHeldOnesRun,
                        "later deliveries are held behind them, and will run " + whenHeldOnesRun);
    }

    private Proposal about(String verb, Causes causes, String one, String many) {
        Proposal proposal = new Proposal(
                verb + " " + words.number(causes.count()),
                verb + " " + words.count(causes.count(), one, many)
                        + (causes.groupCount() > 1 ? " of " + words.number(causes.groupCount()) + " causes?" : "?"));
        Parameters.find("tenantId")
                .ifPresent(tenant -> proposal.says("This takes only those of the tenant " + tenant + "."));
        FailureFilter typed = Parameters.filters().failures(null);
        words.period(typed.since(), typed.until())
                .ifPresent(period -> proposal.says("This takes only those that "
                        + (one.startsWith("dead") ? "died " : "began to fail ") + period + "."));
        return proposal.about(causes);
    }

    private Proposal waitsForTheirSubscribers(Proposal proposal) {
        subscribersIn(proposal).forEach(subscriber -> proposal.saysAny(stoppages.of(subscriber)));
        return proposal;
    }

    private List<SubscriberStatus> subscribersIn(Proposal proposal) {
        List<String> names = proposal.getCauses().groups().stream()
                .map(Causes.Group::subscriber)
                .toList();
        return subscribers.withoutCounts().stream()
                .filter(subscriber -> names.contains(subscriber.name()))
                .toList();
    }
}
