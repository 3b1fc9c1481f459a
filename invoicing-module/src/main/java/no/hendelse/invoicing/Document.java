package no.hendelse.invoicing;

import java.time.LocalDate;
import java.util.UUID;
import no.hendelse.catalog.Buyer;

/** All that an invoice or a credit note says. */
record Document(long number, LocalDate issueDate, SellerParty seller, Buyer buyer, Bill bill, Purpose purpose) {
    sealed interface Purpose {}

    /** An invoice's purpose. */
    record Demand(LocalDate dueDate, String kid) implements Purpose {}

    /** A credit note's purpose: the invoice that it corrects. */
    record Correction(UUID invoiceId, long number, LocalDate issueDate) implements Purpose {}

    /** Bookkeeping law keeps a document for five years after the end of its year. */
    LocalDate keepUntil() {
        return LocalDate.of(issueDate.getYear() + 5, 12, 31);
    }
}
