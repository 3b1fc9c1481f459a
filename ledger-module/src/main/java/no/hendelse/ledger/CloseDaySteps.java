package no.hendelse.ledger;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Set;
import no.hendelse.bus.operations.Backlog;
import no.hendelse.catalog.ReadBalance;
import no.hendelse.platform.BatchStep;

/** The steps of {@code close-day.xml}. */
final class CloseDaySteps {
    private CloseDaySteps() {}

    /** A provider that is slow, away or refuses stops no payout: what it has to say is booked when it comes. */
    @Named("readBalances")
    @Dependent
    public static class ReadBalances extends BatchStep {

        private static final Duration PATIENCE = Duration.ofSeconds(30);

        @Inject
        CloseRequests requests;

        @Inject
        Backlog backlog;

        @Override
        protected void run(LocalDate day) throws InterruptedException {
            requests.readBalances();
            backlog.awaitIdle(ReadBalance.SUBSCRIBER, PATIENCE);
        }
    }

    /** A transaction for each, so a restart goes on from what is still owed. */
    @Named("preparePayouts")
    @Dependent
    public static class PreparePayouts extends BatchStep {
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
        protected void run(LocalDate day) throws InterruptedException {
            Set<String> behind = arrears.await(PATIENCE);
            warnings.noteLeftOut(behind);
            payouts.accounts().stream()
                    .filter(account -> !behind.contains(account.tenantId()))
                    .forEach(payouts::prepare);
        }
    }

    @Named("closeJournal")
    @Dependent
    public static class CloseJournal extends BatchStep {
        @Inject
        Journals journals;

        @Inject
        Balances balances;

        @Override
        protected void run(LocalDate day) {
            journals.close(day);
            balances.merge();
        }
    }
}
