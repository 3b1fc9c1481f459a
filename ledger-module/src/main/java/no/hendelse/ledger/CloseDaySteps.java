package no.hendelse.ledger;

import jakarta.batch.api.AbstractBatchlet;
import jakarta.batch.runtime.BatchRuntime;
import jakarta.batch.runtime.context.JobContext;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Properties;
import java.util.Set;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Backlog;
import no.hendelse.catalog.ReadBalance;
import org.jspecify.annotations.Nullable;

/** The steps of {@code close-day.xml}. They leave nothing in the job repository but the environment's name and the day. */
final class CloseDaySteps {
    private CloseDaySteps() {}

    abstract static class Step extends AbstractBatchlet {
        @Inject
        JobContext job;

        abstract void run(LocalDate day) throws InterruptedException;

        @Override
        public @Nullable String process() throws InterruptedException {
            Properties parameters = BatchRuntime.getJobOperator().getParameters(job.getExecutionId());
            try (Environment.Scope ignored =
                    Environment.valueOf(parameters.getProperty("environment")).enter()) {
                run(LocalDate.parse(parameters.getProperty("day")));
            }
            return null;
        }
    }

    /** A provider that is slow, away or refuses stops no payout: what it has to say is booked when it comes. */
    @Named("readBalances")
    @Dependent
    public static class ReadBalances extends Step {

        private static final Duration PATIENCE = Duration.ofSeconds(30);

        @Inject
        CloseRequests requests;

        @Inject
        Backlog backlog;

        @Override
        void run(LocalDate day) throws InterruptedException {
            requests.readBalances();
            backlog.awaitIdle(ReadBalance.SUBSCRIBER, PATIENCE);
        }
    }

    /** A transaction for each, so a restart goes on from what is still owed. */
    @Named("preparePayouts")
    @Dependent
    public static class PreparePayouts extends Step {
        /** Half of what the subscriber {@code batch} waits for the whole job. */
        private static final Duration PATIENCE = Duration.ofMinutes(1);

        @Inject
        Payouts payouts;

        @Inject
        PayoutWarnings warnings;

        @Inject
        Arrears arrears;

        /** A tenant whose earlier events the ledger lacks gets nothing for now. */
        @Override
        void run(LocalDate day) throws InterruptedException {
            Set<String> behind = arrears.await(PATIENCE);
            warnings.noteLeftOut(behind);
            payouts.accounts().stream()
                    .filter(account -> !behind.contains(account.tenantId()))
                    .forEach(payouts::prepare);
        }
    }

    @Named("closeJournal")
    @Dependent
    public static class CloseJournal extends Step {
        @Inject
        Journals journals;

        @Inject
        Balances balances;

        @Override
        void run(LocalDate day) {
            journals.close(day);
            balances.merge();
        }
    }
}
