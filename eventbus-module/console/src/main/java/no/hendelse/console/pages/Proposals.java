package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import no.hendelse.bus.endpoints.Endpoint;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.operations.Backfills;
import no.hendelse.bus.operations.DeadLetterFilter;
import no.hendelse.bus.operations.DeadLetters;
import no.hendelse.bus.operations.Deliveries;
import no.hendelse.bus.operations.Runs;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.operations.Tokens;
import no.hendelse.bus.operations.Workload;
import no.hendelse.bus.operations.Workloads;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** The console's actions, each with its preview, from the request's parameters. */
@RequestScoped
public class Proposals {
    private static final int GROUPS = 5;

    @Inject
    DeadLetters deadLetters;

    @Inject
    Deliveries deliveries;

    @Inject
    Subscribers subscribers;

    @Inject
    Backfills backfills;

    @Inject
    Runs runs;

    @Inject
    Workloads workloads;

    @Inject
    Tokens tokens;

    @Inject
    Endpoints endpoints;

    @Inject
    Words words;

    Proposal named(String action) {
        return switch (action) {
            case "replay" -> aboutDeadLetters(false);
            case "discard" -> aboutDeadLetters(true);
            case "retry" -> retry();
            case "pause" -> pause();
            case "resume" -> resume();
            case "retire" -> retire();
            case "backfill" -> backfill();
            case "cancel" -> cancel();
            case "revoke" -> revoke();
            case "delete" -> delete();
            default -> throw Problem.badRequest("'" + action + "' is not something that the console does.");
        };
    }

    private Proposal aboutDeadLetters(boolean discard) {
        List<String> picked = Parameters.all("pick");
        DeadLetterFilter filter = Parameters.filters().deadLetters(picked.isEmpty() ? null : picked);
        if (filter.equals(DeadLetterFilter.ALL) && Parameters.find("all").isEmpty()) {
            throw Problem.badRequest("No dead letter was selected.");
        }
        DeadLetters.Summary summary = deadLetters.summary(filter, GROUPS);
        if (summary.count() == 0) {
            throw Problem.notFound("Nothing to do: they have been replayed or discarded already.");
        }
        List<String> consequences = new ArrayList<>(
                List.of(
                        discard
                                ? "Their subscribers will not handle them. Only a backfill can hand an event over again, and a job never runs again."
                                : "Each runs again from the start of its retry schedule. One whose cause is not fixed will die again."));
        if (summary.holds() > 0) {
            consequences.add(words.count(summary.holds(), "later delivery is", "later deliveries are")
                    + " held behind them, and will run " + (discard ? "without them." : "after them."));
        }
        summary.groups().stream()
                .map(DeadLetters.Group::subscriber)
                .distinct()
                .filter(name -> !discard)
                .forEach(name -> warnIfStopped(name, consequences));
        Map<String, String> pinned = filter.picked() == null
                ? pin(filter.since(), filter.until(), requireNonNull(summary.asOf()))
                : Map.of();
        String verb = discard ? "Discard" : "Replay";
        return new Proposal(
                verb + " " + words.number(summary.count()),
                verb + " " + words.count(summary.count(), "dead letter", "dead letters")
                        + (summary.groupCount() > 1 ? " of " + words.number(summary.groupCount()) + " causes?" : "?"),
                consequences,
                summary.groups(),
                discard,
                pinned,
                discard
                        ? operator -> deadLetters.discard(filter, operator)
                        : operator -> deadLetters.replay(filter, operator));
    }

    /** Ages become times, and what happens while the operator reads the preview is left alone, since it was not in the count. */
    private static Map<String, String> pin(@Nullable Instant since, @Nullable Instant until, Instant now) {
        Map<String, String> pinned = new HashMap<>();
        pinned.put(
                "until",
                Collections.min(List.of(now, requireNonNullElse(until, now))).toString());
        Optional.ofNullable(since).ifPresent(time -> pinned.put("since", time.toString()));
        return pinned;
    }

    private void warnIfStopped(String name, List<String> consequences) {
        // Without the counts, which this does not need.
        subscribers.all(new Workload(List.of())).stream()
                .filter(subscriber ->
                        subscriber.name().equalsIgnoreCase(name) && (subscriber.paused() || subscriber.removed()))
                .forEach(subscriber -> consequences.add(
                        subscriber.paused()
                                ? name + " is paused, so nothing runs until it is resumed."
                                : "No running node has " + name + ", so nothing runs until one does."));
    }

    private Proposal retry() {
        String eventId = Parameters.require("eventId");
        String subscriber = Parameters.require("subscriber");
        List<String> consequences = new ArrayList<>(
                List.of(
                        "This is its next attempt, made early. If it was the last on the schedule and fails, the delivery becomes a dead letter."));
        warnIfStopped(subscriber, consequences);
        return new Proposal(
                "Retry now",
                "Retry " + eventId + " for " + subscriber + " now?",
                consequences,
                false,
                operator -> deliveries.retryNow(eventId, subscriber, operator));
    }

    private SubscriberStatus subscriber() {
        return subscribers.get(Parameters.require("subscriber"));
    }

    private Proposal pause() {
        String name = subscriber().name();
        return new Proposal(
                "Pause",
                "Pause " + name + "?",
                List.of(
                        "It starts no attempt on any node until it is resumed, even after a restart.",
                        "Its deliveries wait, and none is lost."),
                false,
                operator -> subscribers.pause(name, operator));
    }

    private Proposal resume() {
        SubscriberStatus subscriber = subscriber();
        return new Proposal(
                "Resume",
                "Resume " + subscriber.name() + "?",
                List.of("It goes on in order with "
                        + words.count(subscriber.counts().pending(), "pending delivery.", "pending deliveries.")),
                false,
                operator -> subscribers.resume(subscriber.name(), operator));
    }

    private Proposal retire() {
        SubscriberStatus subscriber = subscriber();
        if (!subscriber.removed() && subscriber.unhandledTopics().isEmpty()) {
            throw Problem.conflict("Nothing to do: a running node handles each of " + subscriber.name() + "'s topics.");
        }
        String topics = String.valueOf(subscriber.unhandledTopics().hashCode());
        if (!Parameters.find("topics").orElse(topics).equals(topics)) {
            throw Problem.conflict("Nothing was done: the topics that no node handles have changed since the preview.");
        }
        long discarded = workloads.now().loads().stream()
                .filter(load -> load.subscriber().equals(subscriber.name())
                        && subscriber.unhandledTopics().contains(load.topic()))
                .mapToLong(load -> load.counts().unsettled())
                .sum();
        return new Proposal(
                "Retire",
                "Retire " + subscriber.name() + (subscriber.removed() ? "?" : " from the topics that it has dropped?"),
                List.of(
                        "It gets no more of " + words.list(subscriber.unhandledTopics()) + ".",
                        "That discards " + words.count(discarded, "unsettled delivery.", "unsettled deliveries.")),
                List.of(),
                true,
                Map.of("topics", topics),
                operator -> subscribers.retire(subscriber.name(), operator));
    }

    private Proposal backfill() {
        Backfills.Request request = Parameters.filters().backfill();
        Backfills.Preview preview = backfills.preview(request);
        if (preview.total() == 0) {
            throw Problem.notFound(
                    "Nothing to do: there is no event on " + words.list(preview.topics()) + " in that time.");
        }
        List<String> consequences = new ArrayList<>(
                List.of("It gets them in their original order, from " + words.list(preview.topics()) + "."));
        BiConsumer<Long, String> say = (count, text) ->
                Optional.of(count).filter(n -> n > 0).ifPresent(n -> consequences.add(words.number(n) + text));
        say.accept(
                preview.repeated(),
                " will be repeated: it has handled them before, so its handlers must recognise what is done.");
        say.accept(preview.discarded(), " that an operator discarded will be handled after all.");
        say.accept(preview.fresh(), " will be new to it.");
        say.accept(preview.skipped(), " will be skipped, for having a delivery that is not settled.");
        warnIfStopped(request.subscriber(), consequences);
        return new Proposal(
                "Start backfill",
                "Backfill " + words.count(preview.total(), "event", "events") + " to " + request.subscriber() + "?",
                consequences,
                List.of(),
                false,
                pin(request.since(), request.until(), Instant.now()),
                operator -> backfills.start(request, operator));
    }

    private Proposal cancel() {
        Runs.Run run = runs.find(Parameters.require("kind"), Parameters.require("run"))
                .filter(found -> found.state().equals("running"))
                .orElseThrow(() -> Problem.conflict("Nothing to do: it has ended already."));
        return new Proposal(
                "Stop the " + run.kind(),
                "Stop this " + run.kind() + "?",
                List.of(
                        run.description() + ".",
                        words.number(run.done()) + " of " + words.number(run.total())
                                + " are done. Those on their way still run, and the rest stay as they are."),
                false,
                operator -> runs.cancel(run, operator));
    }

    private Proposal delete() {
        Endpoint endpoint = EndpointPage.named(endpoints);
        return new Proposal(
                "Delete",
                "Delete " + endpoint.subscriber() + "?",
                List.of(
                        "Nothing more is sent to " + endpoint.url()
                                + ", and its secret and its list of requests are gone.",
                        "That discards "
                                + words.count(
                                        subscribers.get(endpoint.subscriber()).unsettled(),
                                        "unsettled delivery.",
                                        "unsettled deliveries.")),
                true,
                operator -> endpoints.delete(endpoint, operator));
    }

    private Proposal revoke() {
        String id = Parameters.require("token");
        Tokens.Token token = tokens.all().stream()
                .filter(known -> known.id().equals(id))
                .findFirst()
                .orElseThrow(() -> Problem.conflict("Nothing to do: it has been revoked already."));
        return new Proposal(
                "Revoke",
                "Revoke the token " + token.name() + "?",
                List.of("Every node refuses it from its next request on."),
                false,
                operator -> tokens.revoke(id, operator));
    }
}
