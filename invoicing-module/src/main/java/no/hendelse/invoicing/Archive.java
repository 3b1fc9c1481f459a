package no.hendelse.invoicing;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Personal;
import no.hendelse.http.Problem;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.Listings;
import no.hendelse.platform.PublicUrl;

/** Keeps each document's XML as it was issued. */
@ApplicationScoped
class Archive {
    /** The documents of erased bookers whose time is over. Their numbers and sums stay. */
    private static final String DELETE_EXPIRED = """
            with deleted as (
                delete from invoicing.documents
                where keep_until < current_date
                  and invoice_id = any (array(select unnest(array[invoice_id, credit_note_id]) from invoicing.items where erased))
                returning invoice_id)
            update invoicing.invoices set buyer = jsonb_set(buyer::jsonb, '{reference}', to_jsonb(?1::text))::text
            where id = any (array(table deleted))""";

    @Inject
    Statements sql;

    @Inject
    Invoices invoices;

    /** Returns the address of the seller's copy, which needs no token and cannot be guessed. */
    URI add(UUID invoiceId, Document document) {
        UUID key = UUID.randomUUID();
        sql.update(
                "insert into invoicing.documents values (?1, ?2, ?3::date, ?4)",
                invoiceId,
                key,
                document.keepUntil().toString(),
                Ehf.write(document, BooksZone.get()));
        return PublicUrl.of("/invoices/" + Environment.current().id() + "/" + key + ".xml");
    }

    @Transactional
    byte[] xml(UUID invoiceId) {
        List<?> found = sql.prepare("select xml from invoicing.documents where invoice_id = ?1", invoiceId)
                .getResultList();
        if (found.isEmpty()) {
            throw new Problem(
                    410,
                    "The document has been deleted, since a booker on it was erased and the law no longer requires it");
        }
        return (byte[]) found.get(0);
    }

    @Transactional
    Response download(UUID invoiceId) {
        String name = invoices.read(invoiceId, invoice -> invoice.kind() + "-" + invoice.number());
        return Response.ok(xml(invoiceId), "application/xml")
                .header(
                        "Content-Disposition",
                        "attachment; filename=" + name + "-"
                                + Environment.current().id() + ".xml")
                .header("Cache-Control", "no-store")
                .build();
    }

    @Transactional
    Optional<UUID> invoiceOfCopy(UUID key) {
        return sql.ids("select invoice_id::text from invoicing.documents where copy_key = ?1", key).stream()
                .findFirst();
    }

    /** For each of these documents that is still kept, the last day that the law requires it, in rising order. */
    List<String> keptUntil(List<UUID> invoiceIds) {
        return sql.texts(
                "select to_char(keep_until, 'YYYY-MM-DD') from invoicing.documents where invoice_id = any (?1::uuid[]) order by 1",
                Listings.array(invoiceIds));
    }

    @Transactional
    void deleteExpired() {
        sql.update(DELETE_EXPIRED, Personal.ERASED);
    }
}
