package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import org.jspecify.annotations.Nullable;

/** Why a subscriber runs nothing for now. Previews, outcomes and the cards of runs all say it in these words. */
@Named("hendelseStoppages")
@RequestScoped
public class Stoppages {
    @Inject
    Subscribers subscribers;

    @Inject
    Words words;

    private @Nullable Map<String, SubscriberStatus> byName;

    /** A sentence, or empty if the subscriber runs. */
    public String of(String name) {
        if (byName == null) {
            byName = subscribers.withoutCounts().stream()
                    .collect(Collectors.toMap(SubscriberStatus::name, status -> status));
        }
        return Optional.ofNullable(byName.get(name)).map(this::of).orElse("");
    }

    String of(SubscriberStatus subscriber) {
        String name = subscriber.name();
        if (subscriber.paused()) {
            return name + " is " + (subscriber.pausedBecause() == null ? "paused" : "disabled")
                    + ", so nothing runs until it is resumed.";
        }
        if (subscriber.removed()) {
            return "No running node has " + name + ", so nothing runs until one does.";
        }
        if (subscriber.breakerOpenedAt() != null) {
            return "The breaker of " + name + " is open, so it tries one delivery now and then until one succeeds.";
        }
        return subscriber.throttledUntil() == null
                ? ""
                : name + " is throttled, so nothing runs until " + words.time(subscriber.throttledUntil()) + ".";
    }

    /** For an action that has handed work to subscribers: those of them that do not take the work now. */
    public String after(OperatorLog.Entry entry) {
        return !entry.action().matches("replay|retry|backfill|rebuild|move")
                ? ""
                : entry.about().stream()
                        .filter(subject -> subject.kind().equals("subscriber"))
                        .map(subject -> of(subject.id()))
                        .filter(sentence -> !sentence.isEmpty())
                        .collect(Collectors.joining(" "));
    }
}
