package no.hendelse.invoicing;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Personal;
import no.hendelse.catalog.Buyer;
import no.hendelse.catalog.InvoiceIssued;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.Restores;

/** Issues documents. Each takes its number under its seller's lock, and commits with it, so a series has no gap and no repeat. */
@ApplicationScoped
@Transactional
class Issuer {
    private static final RandomGenerator RANDOM = new SecureRandom();
    private static final int KID_TRIES = 100;

    @Inject
    EntityManager entities;

    @Inject
    Sellers sellers;

    @Inject
    Items items;

    @Inject
    Invoices invoices;

    @Inject
    Archive archive;

    @Inject
    Dispatch dispatch;

    @Inject
    Restores restores;

    @Inject
    Event<InvoiceIssued> events;

    /** One invoice for the customer's bookings that have ended by the end of that day, if there are any. */
    void invoice(Items.Customer customer, LocalDate until) {
        if (mustWait()) {
            return;
        }
        Seller seller = sellers.lock(customer.tenantId());
        SellerParty party = seller.party();
        Terms terms = seller.terms();
        Instant endedBy = Collections.min(List.of(BooksZone.endOf(terms.lastDay(until)), Instant.now()));
        List<Item> due = items.lockDue(customer, endedBy, party.vatRegistered());
        if (due.isEmpty()) {
            return;
        }
        LocalDate today = BooksZone.dayOf(Instant.now());
        Document.Demand demand =
                new Document.Demand(today.plusDays(terms.paymentDays()), freeKid(party.account(), terms));
        Bill bill = Bill.of(due, List.of(), party.vatRegistered());
        issue(
                seller,
                new Document(
                        seller.takeNumber(),
                        today,
                        party,
                        addressed(due.get(due.size() - 1).buyer(), due),
                        bill,
                        demand));
    }

    /** One credit note for the invoice's cancelled bookings, if there are any. It has the invoice's seller and buyer, whatever has changed since. */
    void credit(String tenantId, UUID invoiceId) {
        if (mustWait()) {
            return;
        }
        Seller seller = sellers.lock(tenantId);
        Invoice invoice = invoices.lock(invoiceId);
        Set<UUID> cancelled = items.toCredit(invoiceId);
        if (cancelled.isEmpty()) {
            return;
        }
        List<Item> standing = items.on(invoiceId);
        Map<Boolean, List<Item>> isCancelled =
                standing.stream().collect(Collectors.partitioningBy(item -> cancelled.contains(item.bookingId())));
        SellerParty party = invoice.seller();
        Bill bill = Bill.of(
                requireNonNull(isCancelled.get(true)), requireNonNull(isCancelled.get(false)), party.vatRegistered());
        issue(
                seller,
                new Document(
                        seller.takeNumber(),
                        BooksZone.dayOf(Instant.now()),
                        party,
                        addressed(invoice.buyer(), standing),
                        bill,
                        invoice.correction()));
        invoices.add(invoice, 0, bill.gross());
    }

    /** A restored database would give out numbers that buyers have seen. The first run after the comparison catches up. */
    private boolean mustWait() {
        return restores.uncomparedSince().isPresent();
    }

    private void issue(Seller seller, Document document) {
        Invoice issued = new Invoice(seller.tenantId(), document);
        dispatch.queueIfPossible(issued);
        entities.persist(issued);
        entities.flush();
        items.putOn(
                issued, document.bill().lines().stream().map(Bill.Line::item).toList());
        URI copy = archive.add(issued.id(), document);
        Long corrected = document.purpose() instanceof Document.Correction correction ? correction.number() : null;
        events.fire(issued.issued(corrected, seller.email(), copy));
    }

    /**
     * The buyer, with a reference that has not been erased: its own if one of the items still has that, or else the last
     * item's that is left. A document must have one, so the organisation number stands in when none is left.
     */
    private static Buyer addressed(Buyer buyer, List<Item> items) {
        List<String> left = items.stream()
                .map(item -> item.buyer().reference())
                .filter(reference -> !reference.equals(Personal.ERASED))
                .toList();
        String reference = left.contains(buyer.reference())
                ? buyer.reference()
                : left.isEmpty() ? buyer.organisationNumber() : left.get(left.size() - 1);
        return new Buyer(buyer.name(), buyer.organisationNumber(), reference, buyer.address());
    }

    private String freeKid(String account, Terms terms) {
        return Stream.generate(() -> terms.newKid(RANDOM))
                .limit(KID_TRIES)
                .filter(kid -> invoices.withKid(account, kid).isEmpty())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Nearly every KID of " + terms.kidLength()
                        + " digits is in use. Raise the seller's kidLength"));
    }
}
