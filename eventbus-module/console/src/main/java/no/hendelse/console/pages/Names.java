package no.hendelse.console.pages;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import no.hendelse.bus.operations.KnownNames;

/** What the filters' lists offer. */
@Named("hendelseNames")
@RequestScoped
public class Names {
    @Inject
    KnownNames known;

    private List<String> topics;
    private List<String> subscribers;

    @PostConstruct
    void load() {
        topics = known.topics();
        subscribers = known.subscribers();
    }

    public List<String> getTopics() {
        return topics;
    }

    public List<String> getSubscribers() {
        return subscribers;
    }
}
