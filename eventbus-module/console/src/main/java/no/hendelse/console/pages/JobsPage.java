package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.internal.admin.Jobs;
import no.hendelse.bus.internal.admin.TopicStatus;
import no.hendelse.bus.internal.admin.Topics;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;

/** What is planned: the recurring topics, and the jobs by topic, soonest first. */
@Named("hendelseJobs")
@RequestScoped
public class JobsPage extends ConsolePage<JobsPage.View> {
    private static final int OF_EACH_TOPIC = 5;
    private static final int OF_ONE_TOPIC = 50;

    @Inject
    Jobs jobs;

    @Inject
    Topics topics;

    /** {@code idle} are the job topics with nothing scheduled or unsettled. */
    public record View(List<Jobs.Recurring> recurring, List<Group> groups, List<TopicStatus> idle) {}

    public record Group(TopicStatus topic, Page<Jobs.Scheduled> scheduled) {}

    @Override
    View load() {
        List<TopicStatus> all = topics.all().stream().filter(TopicStatus::job).toList();
        Optional<String> only = Parameters.find("topic");
        if (only.isPresent()) {
            Page<Jobs.Scheduled> scheduled = jobs.scheduled(
                    only.get(),
                    new Window(OF_ONE_TOPIC, Parameters.find("cursor").orElse(null), false));
            return new View(
                    List.of(),
                    all.stream()
                            .filter(topic -> topic.topic().equalsIgnoreCase(only.get()))
                            .map(topic -> new Group(topic, scheduled))
                            .toList(),
                    List.of());
        }
        return new View(
                jobs.recurring(),
                all.stream()
                        .filter(JobsPage::hasWork)
                        .sorted(Comparator.comparing(TopicStatus::counts, Counts.TROUBLE_FIRST))
                        .map(topic ->
                                new Group(topic, jobs.scheduled(topic.topic(), new Window(OF_EACH_TOPIC, null, false))))
                        .toList(),
                all.stream().filter(topic -> !hasWork(topic)).toList());
    }

    private static boolean hasWork(TopicStatus topic) {
        return topic.counts().scheduled() + topic.counts().unsettled() > 0;
    }
}
