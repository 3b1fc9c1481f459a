package no.hendelse.invoicing;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.logging.Logger;
import no.hendelse.bus.operations.Backlog;
import no.hendelse.bus.support.DataSources;
import no.hendelse.platform.BatchStep;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.Restores;

/** The steps of {@code invoice-bookings.xml}. Each document has a transaction of its own, so a restart goes on with what is left. */
final class RunSteps {
    private RunSteps() {}

    /** A seller whose documents fail is noted for the overview, and stops no other seller. */
    @Named("issueInvoices")
    @Dependent
    public static class Issue extends BatchStep {
        private static final Logger LOG = Logger.getLogger(Issue.class.getName());
        private static final Duration PATIENCE = Duration.ofMinutes(2);

        /** The subscriber that makes bookings of a season's slots. */
        private static final String BOOKINGS = "bookings";

        @Inject
        Backlog backlog;

        @Inject
        Items items;

        @Inject
        Issuer issuer;

        @Inject
        InvoiceWarnings warnings;

        private final Map<String, String> leftOut = new HashMap<>();

        /** A tenant whose earlier events wait gets no invoice for now, since one of those events may be a cancellation. */
        @Override
        protected void run(LocalDate until) throws InterruptedException {
            backlog.awaitEarlier(BOOKINGS, PATIENCE);
            Set<String> behind = backlog.awaitEarlier(InvoicingSubscriber.NAME, PATIENCE);
            for (Items.Uncredited invoice : items.uncredited()) {
                attempt(invoice.tenantId(), () -> issuer.credit(invoice.tenantId(), invoice.invoiceId()));
            }
            for (Items.Customer customer : items.customersWithBookingsEnded(BooksZone.endOf(until))) {
                if (behind.contains(customer.tenantId())) {
                    leftOut.put(customer.tenantId(), "the subscriber invoicing had not handled all its events");
                } else {
                    attempt(customer.tenantId(), () -> issuer.invoice(customer, until));
                }
            }
            warnings.noteLeftOut(leftOut);
        }

        private void attempt(String tenantId, Runnable issuing) {
            try {
                issuing.run();
            } catch (RuntimeException e) {
                if (DataSources.isOutage(e)) {
                    throw e;
                }
                if (leftOut.put(tenantId, "a document failed with " + summary(e)) == null) {
                    LOG.warning("A document of " + tenantId + " failed with " + summary(e));
                }
            }
        }

        /** A database's message may quote a buyer's reference, so only its SQL state is told. */
        private static String summary(RuntimeException failure) {
            return DataSources.states(failure)
                    .findFirst()
                    .map(state -> "the SQL state " + state)
                    .orElseGet(() -> failure.toString().lines().findFirst().orElse(""));
        }
    }

    @Named("followUpInvoices")
    @Dependent
    public static class FollowUp extends BatchStep {
        @Inject
        Invoices invoices;

        @Inject
        Archive archive;

        @Inject
        Restores restores;

        /** A restored database may lack payments, so no invoice is called overdue until the books have been compared. */
        @Override
        protected void run(LocalDate until) {
            if (restores.uncomparedSince().isEmpty()) {
                invoices.newlyOverdue(BooksZone.dayOf(Instant.now())).forEach(invoices::tellOverdue);
            }
            archive.deleteExpired();
        }
    }
}
