package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import no.hendelse.bus.internal.admin.SubscriberLatencies;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;

/** The subscribers, trouble first. */
@Named("hendelseSubscribers")
@RequestScoped
public class SubscribersPage extends ConsolePage<List<SubscriberStatus>> {
    @Inject
    Subscribers subscribers;

    @Inject
    SubscriberLatencies latencies;

    @Inject
    Words words;

    private Map<String, SubscriberLatencies.Percentiles> lastHour = Map.of();

    /** Its p50 and p99 in the last hour. */
    public String latencyOf(String subscriber) {
        return Optional.ofNullable(lastHour.get(subscriber))
                .map(took -> words.millis(took.p50()) + " / " + words.millis(took.p99()))
                .orElse("none");
    }

    @Override
    List<SubscriberStatus> load() {
        lastHour = latencies.lastHour();
        return subscribers.all().stream()
                .sorted(Comparator.comparing((SubscriberStatus subscriber) ->
                                subscriber.unhandledTopics().isEmpty()
                                        && !subscriber.paused()
                                        && subscriber.breakerOpenedAt() == null)
                        .thenComparing(SubscriberStatus::counts, Counts.TROUBLE_FIRST))
                .toList();
    }
}
