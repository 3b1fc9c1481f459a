package no.hendelse.catalog;

import java.time.LocalDate;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/**
 * An invoice or a credit note exists.
 *
 * @param creditedNumber for a credit note, the number of the invoice that it corrects
 * @param copyTo the seller's mail address, if it has given one
 * @param copyUrl where the seller fetches its copy, with no token
 */
@EventTopic(
        name = "invoice.issued",
        producer = "invoicing",
        description = "A tenant has issued an invoice or a credit note")
public record InvoiceIssued(
        @Key UUID invoiceId,
        @Tenant String tenantId,
        long number,
        @Nullable Long creditedNumber,
        String buyerName,
        Money amount,
        Money vatAmount,
        @Reference @Nullable String kid,
        @Nullable LocalDate dueDate,
        @Personal @Nullable String copyTo,
        @Personal String copyUrl)
        implements DomainEvent {

    /** Such as {@code invoice 7}. */
    public String title() {
        return (creditedNumber == null ? "invoice " : "credit note ") + number;
    }
}
