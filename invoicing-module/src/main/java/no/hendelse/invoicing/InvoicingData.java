package no.hendelse.invoicing;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import no.hendelse.bus.Personal;
import no.hendelse.platform.Listings;
import no.hendelse.platform.PersonalData;

/** An erasure takes the buyer's reference, which may be a name, from a booker's bookings. Issued documents stay as the law requires. */
@ApplicationScoped
class InvoicingData implements PersonalData {
    private static final String ERASE = """
            update invoicing.items set erased = true, buyer = jsonb_set(buyer, '{reference}', to_jsonb(?1::text))
            where booking_id = any (?2::uuid[]) and not erased""";

    @Inject
    Statements sql;

    @Inject
    Items items;

    @Inject
    Archive archive;

    @Inject
    Listings listings;

    @Override
    public String name() {
        return "invoicing";
    }

    @Override
    public Object export(Subject subject) {
        return Map.of(
                "documents",
                listings.all(
                        Invoice.class,
                        "id = any (?1::uuid[])",
                        Listings.array(items.documentsOf(subject.bookingIds())),
                        Invoice::view),
                "getsCopiesFor",
                sql.texts("select tenant_id from invoicing.sellers where lower(email) = lower(?1)", subject.email()));
    }

    /** The seller comes first, as it does for whoever issues a document. */
    @Override
    public void erase(Subject subject) {
        sql.update("update invoicing.sellers set email = null where lower(email) = lower(?1)", subject.email());
        sql.update(ERASE, Personal.ERASED, Listings.array(subject.bookingIds()));
    }

    @Override
    public Optional<String> retained(Subject subject) {
        List<String> until = archive.keptUntil(items.documentsOf(subject.bookingIds()));
        return until.isEmpty()
                ? Optional.empty()
                : Optional.of((until.size() == 1
                                ? "1 issued document keeps its"
                                : until.size() + " issued documents keep their")
                        + " buyer and reference until " + until.get(until.size() - 1)
                        + " at the latest, as the Norwegian Bookkeeping Act (bokføringsloven § 13) requires");
    }
}
