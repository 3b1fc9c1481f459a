package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import no.hendelse.bus.internal.admin.Causes;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.admin.Runs;
import no.hendelse.bus.operations.Page;

/** The dead letters by cause, and one by one. */
@Named("hendelseDeadLetters")
@RequestScoped
public class DeadLettersPage extends ConsolePage<DeadLettersPage.View> {
    private static final int GROUPS = 20;
    private static final int MOST_GROUPS = 500;
    private static final int LETTERS = 25;

    @Inject
    FailedDeliveries deadLetters;

    @Inject
    Runs runs;

    public record View(boolean filtered, Causes summary, Page<DeliveryStatus> letters, List<Runs.Run> runs) {}

    @Override
    View load() {
        FailureFilter filter = Parameters.filters().failures(null);
        return new View(
                !filter.equals(FailureFilter.ALL),
                deadLetters.summary(filter, Parameters.find("groups").isPresent() ? MOST_GROUPS : GROUPS),
                deadLetters.list(filter, Parameters.newestFirst(LETTERS)),
                runs.recentReplays());
    }
}
