package no.hendelse.invoicing;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.http.Problem;

/** Finds issued documents, and keeps an invoice's bookings in step with what is due on it. */
@ApplicationScoped
class Invoices {
    /** An invoice whose payment waits for a person may well be paid. */
    private static final String OVERDUE = """
            select id::text from invoicing.invoices i
            where not overdue_told and paid + credited < amount and credits is null and due_date < ?1::date
              and not exists (select from invoicing.payments p where p.invoice_id = i.id and p.state = 'WAITING' and p.amount > 0)
            order by due_date, seq""";

    @Inject
    EntityManager entities;

    @Inject
    Statements sql;

    @Inject
    Items items;

    @Inject
    Sellers sellers;

    @Inject
    Event<DomainEvent> events;

    Invoice lock(UUID id) {
        return find(id, LockModeType.PESSIMISTIC_WRITE);
    }

    @Transactional
    <T> T read(UUID id, Function<Invoice, T> reader) {
        return reader.apply(find(id, LockModeType.NONE));
    }

    private Invoice find(UUID id, LockModeType lock) {
        return Optional.ofNullable(entities.find(Invoice.class, id, lock))
                .orElseThrow(() -> Problem.notFound("There is no invoice " + id + " in "
                        + Environment.current().id()));
    }

    Optional<UUID> withKid(String account, String kid) {
        return sql.ids("select id::text from invoicing.invoices where account = ?1 and kid = ?2", account, kid).stream()
                .findFirst();
    }

    /** Among the invoices, and not the credit notes, that are paid to this account. */
    List<UUID> withNumberOrKid(String account, String digits) {
        return sql.ids(
                "select id::text from invoicing.invoices where account = ?1 and credits is null and ?2 in (kid, number::text)",
                account,
                digits);
    }

    /** Adds to what is paid and credited on a locked invoice, and tells its bookings if that settles or unsettles it. */
    void add(Invoice invoice, long paid, long credited) {
        if (invoice.add(paid, credited)) {
            items.on(invoice.id()).forEach(item -> events.fire(invoice.settled(item.bookingId())));
        }
    }

    @Transactional
    List<UUID> newlyOverdue(LocalDate today) {
        return sql.ids(OVERDUE, today.toString());
    }

    @Transactional
    void tellOverdue(UUID id) {
        Invoice invoice = lock(id);
        invoice.tellOverdue(sellers.find(invoice.tenantId()).map(Seller::email).orElse(null))
                .ifPresent(events::fire);
    }
}
