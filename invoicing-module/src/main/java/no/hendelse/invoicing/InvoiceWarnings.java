package no.hendelse.invoicing;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings.Remedy;
import no.hendelse.bus.operations.Warnings.Warning;
import no.hendelse.bus.support.Json;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.WarningQueries;

/** Tells operators of bookings that cannot be invoiced, and of documents that have not reached their buyers. */
@ApplicationScoped
class InvoiceWarnings implements WarningKinds {
    private static final String UNINVOICEABLE = """
            select tenant_id as search, since, case when party is null then bookings else with_vat end as bookings, (party is not null)::int as has_seller
            from (select tenant_id, min(created_at) as since, count(*) as bookings, count(*) filter (where vat <> 'exempt') as with_vat
                  from invoicing.items where %s group by 1) waiting
            left join invoicing.sellers using (tenant_id)
            where party is null or with_vat > 0 and party::json ->> 'vatRegistered' = 'false'""".formatted(Items.WAITING);

    private static final String UNDELIVERED = """
            select id::text as search, transport_at as since, tenant_id, number, buyer::json ->> 'name' as buyer, transport, transport_error,
                   case when credits is null then 'invoice' else 'credit note' end as kind
            from invoicing.invoices where transport = 'FAILED' or transport = 'HANDED_OVER' and transport_at <\s""";

    /** A seller that is left out again keeps the time at which that began. */
    private static final String NOTE = """
            with mended as (delete from invoicing.left_out where tenant_id not in (select json_object_keys(?1::json)))
            insert into invoicing.left_out select key, value, now() from json_each_text(?1::json)
            on conflict (tenant_id) do update set reason = excluded.reason""";

    @Inject
    WarningQueries queries;

    @Inject
    Statements sql;

    @Inject
    Items items;

    @Inject
    Invoices invoices;

    @Inject
    Dispatch dispatch;

    @Inject
    RunSubscriber runs;

    /** By tenant, why a run has not issued all its documents. It replaces what the run before has noted. */
    @Transactional
    void noteLeftOut(Map<String, String> reasons) {
        sql.update(NOTE, Json.MAPPER.writeValueAsString(reasons));
    }

    @Override
    public List<Kind> kinds() {
        return List.of(
                queries.kind(
                        "uninvoiceable",
                        "Tenants whose bookings cannot be invoiced",
                        UNINVOICEABLE,
                        this::uninvoiceable),
                queries.kind(
                        "not-invoiced",
                        "Sellers that the last run left out",
                        "select tenant_id as search, since, reason from invoicing.left_out",
                        this::leftOut),
                queries.kind(
                        "undelivered",
                        "Invoices that have not reached their buyers",
                        UNDELIVERED + WarningQueries.overdue(),
                        this::undelivered));
    }

    private Warning uninvoiceable(WarningQueries.Row row) {
        String tenant = row.text("search");
        String bookings = row.number("bookings") == 1
                ? "1 booking"
                : String.format(Locale.ROOT, "%,d bookings", row.number("bookings"));
        if (row.number("has_seller") == 0) {
            return row.warning("The tenant " + tenant + " has " + bookings
                    + " to invoice, and no seller. Give its details to PUT /api/invoicing/sellers/" + tenant
                    + ", and the next run goes on.");
        }
        return row.warning(
                "The seller " + tenant + " is not registered for VAT, so it cannot invoice " + bookings
                        + " with VAT. If the seller is registered, save it again with vatRegistered.",
                new Remedy(
                        "without-vat-" + tenant,
                        "Invoice without VAT",
                        "have " + bookings + " of " + tenant + " invoiced at the same price, with no VAT",
                        reason -> items.exemptWaiting(tenant)));
    }

    private Warning leftOut(WarningQueries.Row row) {
        LocalDate yesterday = BooksZone.dayOf(Instant.now()).minusDays(1);
        return row.warning(
                "The last run did not issue all the invoices of " + row.text("search") + ", because "
                        + row.text("reason") + ". Mend that, and run again.",
                new Remedy(
                        "run-again",
                        "Run again",
                        "invoice every seller's bookings that ended on " + yesterday + " or earlier",
                        reason -> runs.request(yesterday)));
    }

    private Warning undelivered(WarningQueries.Row row) {
        UUID id = UUID.fromString(row.text("search"));
        String document = row.text("kind") + " " + row.number("number") + " of " + row.text("tenant_id") + " to "
                + row.text("buyer");
        boolean failed = row.text("transport").equals(Transport.State.FAILED.name());
        List<Remedy> remedies = new ArrayList<>();
        if (failed) {
            remedies.add(new Remedy(
                    "send-" + id,
                    "Send again",
                    "hand the " + document + " to the access point again, unchanged",
                    reason -> dispatch.send(id)));
        }
        remedies.add(new Remedy(
                "delivered-" + id,
                "Mark as delivered",
                "count the " + document + " as delivered in another way, such as by mail from the seller",
                reason -> invoices.lock(id).transport().deliveredAnotherWay()));
        return row.warning(
                "The " + document
                        + (failed
                                ? " has not been delivered."
                                : " is handed over, but the access point has reported no delivery.")
                        + (row.text("transport_error").isEmpty() ? "" : " " + row.text("transport_error")),
                remedies);
    }
}
