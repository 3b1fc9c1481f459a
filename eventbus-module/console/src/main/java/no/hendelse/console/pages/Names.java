package no.hendelse.console.pages;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.KnownNames;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;

/** What the filters' lists offer. */
@Named("hendelseNames")
@RequestScoped
public class Names {
    @Inject
    KnownNames known;

    @Inject
    Subscribers statuses;

    @Inject
    Backfills backfills;

    private List<String> topics = List.of();
    private List<SubscriberStatus> subscribers = List.of();

    @PostConstruct
    void load() {
        // If the database has just gone, the page's content says so.
        ConsolePage.refusalOf(() -> {
            topics = known.topics();
            subscribers = statuses.withoutCounts();
        });
    }

    public List<String> getTopics() {
        return topics;
    }

    public List<String> getSubscribers() {
        return subscribers.stream().map(SubscriberStatus::name).toList();
    }

    /** The subscribers that can have a backfill. */
    public List<String> getBackfillable() {
        return subscribers.stream()
                .filter(backfills::isPossible)
                .map(SubscriberStatus::name)
                .toList();
    }
}
