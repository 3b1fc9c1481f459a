package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import no.hendelse.bus.operations.Jobs;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.TopicStatus;
import no.hendelse.bus.operations.Topics;
import no.hendelse.bus.operations.Window;

/** What is planned, soonest first. */
@Named("hendelseJobs")
@RequestScoped
public class JobsPage extends ConsolePage<JobsPage.View> {
    private static final int SIZE = 50;

    @Inject
    Jobs jobs;

    @Inject
    Topics topics;

    public record View(List<TopicStatus> kinds, Page<Jobs.Scheduled> scheduled, List<Jobs.Recurring> recurring) {}

    @Override
    View load() {
        return new View(
                topics.all().stream().filter(TopicStatus::job).toList(),
                jobs.scheduled(new Window(SIZE, Parameters.find("cursor").orElse(null), false)),
                jobs.recurring());
    }
}
