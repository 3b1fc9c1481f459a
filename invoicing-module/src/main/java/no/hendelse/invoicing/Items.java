package no.hendelse.invoicing;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import no.hendelse.bus.support.Json;
import no.hendelse.platform.Listings;

/** The table of the bookings that are to be invoiced, or have been. Each method works in the caller's transaction. */
@ApplicationScoped
class Items {
    static final String WAITING = "invoice_id is null and not cancelled";

    private static final String ADD = """
            insert into invoicing.items (booking_id, tenant_id, resource_id, starts_at, ends_at, amount, vat, buyer_number, buyer, cancelled)
            values (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9::jsonb, exists (select from invoicing.cancellations where booking_id = ?1))
            on conflict do nothing""";

    private static final String CANCEL = """
            with noted as (insert into invoicing.cancellations values (?1) on conflict do nothing),
                 item as (update invoicing.items set cancelled = true where booking_id = ?1 and not cancelled returning invoice_id)
            select invoice_id::text from item where invoice_id is not null""";

    private static final String SELECT = """
            select json_build_object('bookingId', booking_id, 'resourceId', resource_id, 'amount', amount, 'vat', vat, 'buyer', buyer,
                                     'start', to_char(starts_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'),
                                     'end', to_char(ends_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'))::text
            from invoicing.items where %s order by starts_at, booking_id""";

    /** An item that is locked is being cancelled or erased. Waiting for it could deadlock with a batch of cancellations. */
    private static final String DUE = SELECT.formatted(
                    WAITING + " and tenant_id = ?1 and buyer_number = ?2 and ends_at <= ?3 and (?4 or vat = 'exempt')")
            + " for update skip locked";

    private static final String ON_INVOICE = SELECT.formatted("invoice_id = ?1 and credit_note_id is null");

    private static final String TO_CREDIT = "cancelled and invoice_id is not null and credit_note_id is null";

    private static final String CUSTOMERS = """
            select json_build_object('tenantId', tenant_id, 'buyerNumber', buyer_number)::text
            from invoicing.items join invoicing.sellers using (tenant_id)
            where %s and ends_at <= ?1 group by tenant_id, buyer_number order by min(ends_at), tenant_id, buyer_number""".formatted(WAITING);

    private static final String DOCUMENTS = """
            select id::text from invoicing.items, unnest(array[invoice_id, credit_note_id]) id
            where booking_id = any (?1::uuid[]) and id is not null group by id""";

    @Inject
    Statements sql;

    /** One buyer at one seller. */
    record Customer(String tenantId, String buyerNumber) {}

    /** An invoice that has cancelled bookings and no credit note for them. */
    record Uncredited(String tenantId, UUID invoiceId) {}

    /** An event that comes again adds nothing. */
    void add(String tenantId, Item item) {
        sql.update(
                ADD,
                item.bookingId(),
                tenantId,
                item.resourceId(),
                item.start(),
                item.end(),
                item.amount(),
                item.vat(),
                item.buyer().organisationNumber(),
                Json.MAPPER.writeValueAsString(item.buyer()));
    }

    /** Returns the invoice that now needs a credit note, if there is one. */
    Optional<UUID> cancel(UUID bookingId) {
        return sql.ids(CANCEL, bookingId).stream().findFirst();
    }

    @Transactional
    List<Customer> customersWithBookingsEnded(Instant by) {
        return sql.records(Customer.class, CUSTOMERS, by);
    }

    /** Locks the items that can be invoiced. A seller that is not registered for VAT cannot invoice an item that has VAT. */
    List<Item> lockDue(Customer customer, Instant endedBy, boolean sellerIsRegistered) {
        return sql.records(Item.class, DUE, customer.tenantId(), customer.buyerNumber(), endedBy, sellerIsRegistered);
    }

    /** The invoice's items that no credit note has. */
    List<Item> on(UUID invoiceId) {
        return sql.records(Item.class, ON_INVOICE, invoiceId);
    }

    Set<UUID> toCredit(UUID invoiceId) {
        return Set.copyOf(sql.ids(
                "select booking_id::text from invoicing.items where invoice_id = ?1 and " + TO_CREDIT, invoiceId));
    }

    @Transactional
    List<Uncredited> uncredited() {
        return sql.records(
                Uncredited.class,
                "select distinct json_build_object('tenantId', tenant_id, 'invoiceId', invoice_id)::text from invoicing.items where "
                        + TO_CREDIT);
    }

    void putOn(Invoice document, List<Item> items) {
        String column = document.id().equals(document.invoiceId()) ? "invoice_id" : "credit_note_id";
        sql.update(
                "update invoicing.items set " + column + " = ?1 where booking_id = any (?2::uuid[])",
                document.id(),
                Listings.array(items.stream().map(Item::bookingId).toList()));
    }

    /** The invoices and credit notes that have these bookings. */
    List<UUID> documentsOf(List<UUID> bookingIds) {
        return sql.ids(DOCUMENTS, Listings.array(bookingIds));
    }

    void exemptWaiting(String tenantId) {
        sql.update(
                "update invoicing.items set vat = 'exempt' where tenant_id = ?1 and vat <> 'exempt' and " + WAITING,
                tenantId);
    }
}
