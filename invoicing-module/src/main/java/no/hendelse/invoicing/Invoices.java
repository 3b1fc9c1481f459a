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
import no.hendelse.platform.Listings;

/** Finds issued documents, and keeps an invoice's bookings in step with what is due on it. */
@ApplicationScoped
class Invoices {
    /** An invoice whose payment waits for a person may well be paid. */
    private static final String OVERDUE = """
            select id::text from invoicing.invoices i
            where not overdue_told and paid + credited < amount and credits is null and due_date < ?1::date
              and not exists (select from invoicing.payments p where p.invoice_id = i.id and p.state = 'WAITING' and p.amount > 0)
            order by due_date, seq""";

    private static final String WITH_NUMBER_OR_KID = """
            select id::text from invoicing.invoices where account = ?1 and kid = any (?2::text[])
            union select id::text from invoicing.invoices where account = ?1 and number = any (?3::bigint[]) and credits is null""";

    private static final String CANDIDATES = """
            select json_build_object('id', id, 'tenantId', tenant_id, 'number', number, 'buyer', buyer::json ->> 'name',
                                     'due', amount - credited - paid, 'paid', paid)::text
            from ((select *, 1 as way from invoicing.invoices where id = any (?1::uuid[]))
                  union all
                  (select *, 2 from invoicing.invoices
                   where account = ?2 and amount - credited - paid = ?3 and paid + credited < amount and credits is null order by due_date, seq limit 3)) found
            order by way, seq""";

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
    List<UUID> withNumberOrKid(String account, List<String> numbers) {
        return sql.ids(
                WITH_NUMBER_OR_KID,
                account,
                Listings.array(numbers.stream()
                        .filter(digits -> digits.matches("\\d{1,25}"))
                        .toList()),
                Listings.array(numbers.stream()
                        .filter(digits -> digits.matches("\\d{1,18}"))
                        .toList()));
    }

    /** An invoice that a waiting payment may be for. */
    record Candidate(UUID id, String tenantId, long number, String buyer, long due, long paid) {}

    /** The invoices that the payer has named, and after them a few on which exactly this amount is due. */
    List<Candidate> candidates(String namedIds, String account, long amount) {
        return sql.records(Candidate.class, CANDIDATES, namedIds, account, amount).stream()
                .distinct()
                .toList();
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
