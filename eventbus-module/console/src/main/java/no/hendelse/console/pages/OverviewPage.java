package no.hendelse.console.pages;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import no.hendelse.bus.operations.Deliveries;
import no.hendelse.bus.operations.DeliveryState;
import no.hendelse.bus.operations.DeliveryStatus;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.operations.TopicStatus;
import no.hendelse.bus.operations.Topics;
import no.hendelse.bus.operations.Window;

/** The topics, trouble first. */
@Named("hendelseOverview")
@RequestScoped
public class OverviewPage {
    private static final int FAILING_SHOWN = 10;

    @Inject
    Topics source;

    @Inject
    Deliveries deliveries;

    @Inject
    Subscribers subscribers;

    private List<SubscriberStatus> abandoned;
    private List<TopicStatus> topics;
    private List<DeliveryStatus> failing;

    @PostConstruct
    void load() {
        abandoned = subscribers.all().stream()
                .filter(subscriber -> !subscriber.unhandledTopics().isEmpty())
                .toList();
        topics = new ArrayList<>(source.all());
        topics.sort(Comparator.comparingLong(TopicStatus::dead)
                .thenComparingLong(TopicStatus::failing)
                .thenComparingLong(TopicStatus::held)
                .reversed());
        failing = deliveries
                .list(DeliveryState.FAILING, null, null, new Window(FAILING_SHOWN, null, false))
                .items();
    }

    public List<TopicStatus> getTopics() {
        return topics;
    }

    /** The subscribers that get deliveries which no running node handles. */
    public List<SubscriberStatus> getAbandoned() {
        return abandoned;
    }

    public List<DeliveryStatus> getOldestFailing() {
        return failing;
    }

    public long getPending() {
        return topics.stream().mapToLong(TopicStatus::pending).sum();
    }

    public long getFailing() {
        return topics.stream().mapToLong(TopicStatus::failing).sum();
    }

    public long getHeld() {
        return topics.stream().mapToLong(TopicStatus::held).sum();
    }

    public long getDead() {
        return topics.stream().mapToLong(TopicStatus::dead).sum();
    }

    public String list(List<String> names) {
        return String.join(", ", names);
    }
}
