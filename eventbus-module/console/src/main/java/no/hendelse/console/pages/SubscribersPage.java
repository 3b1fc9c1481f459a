package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Comparator;
import java.util.List;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;

/** The subscribers, trouble first. */
@Named("hendelseSubscribers")
@RequestScoped
public class SubscribersPage extends ConsolePage<List<SubscriberStatus>> {
    @Inject
    Subscribers subscribers;

    @Override
    List<SubscriberStatus> load() {
        return subscribers.all().stream()
                .sorted(Comparator.comparing((SubscriberStatus subscriber) ->
                                subscriber.unhandledTopics().isEmpty()
                                        && !subscriber.paused()
                                        && subscriber.breakerOpenedAt() == null)
                        .thenComparing(SubscriberStatus::counts, Counts.TROUBLE_FIRST))
                .toList();
    }
}
