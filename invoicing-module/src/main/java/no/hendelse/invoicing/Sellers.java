package no.hendelse.invoicing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.Billing;
import no.hendelse.catalog.BookingCreated;
import no.hendelse.http.Problem;
import no.hendelse.platform.Logbook;
import no.hendelse.platform.Restores;

/** The use cases of sellers. */
@ApplicationScoped
class Sellers {
    /** There is no row to lock before a seller's first PUT. */
    private static final String LOCK_NAME = "select pg_advisory_xact_lock(hashtext('seller'), hashtext(?1))::text";

    private static final String ADD_ACCOUNT = "insert into invoicing.accounts values (?1, ?2) on conflict do nothing";

    @Inject
    Statements sql;

    @Inject
    EntityManager entities;

    @Inject
    Restores restores;

    @Transactional
    Seller.View save(String tenantId, SellerRequest request, Logbook log) {
        sql.texts(LOCK_NAME, tenantId);
        Seller seller = entities.find(Seller.class, tenantId, LockModeType.PESSIMISTIC_WRITE);
        if (seller == null) {
            seller = new Seller(tenantId, request);
            entities.persist(seller);
        } else {
            if (hasIssued(tenantId)) {
                requireSameSeries(seller, request);
            }
            seller.change(request);
        }
        entities.flush();
        sql.update(ADD_ACCOUNT, request.party().account(), tenantId);
        log.add(
                "Saved the seller " + tenantId + ", with the account "
                        + request.party().account() + " and the next number " + seller.nextNumber(),
                tenantId);
        return seller.view();
    }

    private boolean hasIssued(String tenantId) {
        return !entities.createQuery("select i.number from Invoice i where i.tenantId = :tenant order by i.number")
                .setParameter("tenant", tenantId)
                .setMaxResults(1)
                .getResultList()
                .isEmpty();
    }

    /** A series belongs to one organisation and has no gap. Only the numbers that a restore has lost may be passed over. */
    private void requireSameSeries(Seller seller, SellerRequest request) {
        String organisation = seller.party().organisationNumber();
        if (!request.party().organisationNumber().equals(organisation)) {
            throw Problem.conflict(
                    "organisationNumber must stay " + organisation
                            + ", since the tenant has issued invoices under it. Another organisation needs a tenant of its own");
        }
        long next = requireNonNullElse(request.nextNumber(), seller.nextNumber());
        if (next < seller.nextNumber()
                || (next > seller.nextNumber() && restores.uncomparedSince().isEmpty())) {
            throw Problem.conflict(
                    "nextNumber is " + seller.nextNumber()
                            + ". Once a seller has issued an invoice, nextNumber can only be raised, and only after a restore. Leave it out");
        }
    }

    @Transactional
    Seller.View view(String tenantId) {
        return find(tenantId)
                .orElseThrow(() -> Problem.notFound("There is no seller " + tenantId + " in "
                        + Environment.current().id()))
                .view();
    }

    Optional<Seller> find(String tenantId) {
        return Optional.ofNullable(entities.find(Seller.class, tenantId));
    }

    /** Whoever issues a document takes this lock first, and an invoice's lock after it. */
    Seller lock(String tenantId) {
        return requireNonNull(entities.find(Seller.class, tenantId, LockModeType.PESSIMISTIC_WRITE));
    }

    /** A plain CDI observer runs inside {@code fire}, so its refusal rolls the booking back and answers the request. */
    void refuseWhatCannotBeInvoiced(@Observes BookingCreated booking) {
        Billing billing = booking.billing();
        if (billing == null) {
            return;
        }
        Seller seller = find(booking.tenantId())
                .orElseThrow(
                        () -> Problem.badRequest("provider invoice needs a seller, and the tenant " + booking.tenantId()
                                + " has none. Give its details to PUT /api/invoicing/sellers/" + booking.tenantId()));
        if (!seller.party().vatRegistered() && !billing.vat().equals(Billing.EXEMPT)) {
            throw Problem.badRequest(
                    "vat must be exempt, since the seller " + booking.tenantId() + " is not registered for VAT");
        }
    }
}
