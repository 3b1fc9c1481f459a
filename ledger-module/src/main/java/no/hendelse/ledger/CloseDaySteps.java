package no.hendelse.ledger;

import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.context.JobContext;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.LocalDate;
import java.util.Properties;
import no.hendelse.bus.Environment;
import org.jspecify.annotations.Nullable;

/** The steps of {@code close-day.xml}. They leave nothing in the job repository but the environment's name and the day. */
final class CloseDaySteps {
    private CloseDaySteps() {}

    abstract static class Step extends AbstractBatchlet {
        @Inject
        JobContext job;

        abstract void run(LocalDate day);

        @Override
        public @Nullable String process() {
            Properties parameters = BatchRuntime.getJobOperator().getParameters(job.getExecutionId());
            Environment.valueOf(parameters.getProperty("environment"))
                    .run(() -> run(LocalDate.parse(parameters.getProperty("day"))));
            return null;
        }
    }

    /** A transaction for each, so a restart goes on from what is still owed. */
    @Named("preparePayouts")
    @Dependent
    public static class PreparePayouts extends Step {
        @Inject
        Payouts payouts;

        @Override
        void run(LocalDate day) {
            payouts.accounts().forEach(payouts::prepare);
        }
    }

    @Named("closeJournal")
    @Dependent
    public static class CloseJournal extends Step {
        @Inject
        Journals journals;

        @Override
        void run(LocalDate day) {
            journals.close(day);
        }
    }
}
