package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.operations.Findings;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.http.Input;

/** Lets the console's search find a payout by its id. A payout pays a balance, so its bookings are those that moved the balance since the payout before. */
@ApplicationScoped
class PayoutFindings implements Findings {
    private static final int MOST_SHOWN = 100;

    private static final String BOOKINGS = """
            select e.booking_id::text, count(*) over ()
            from ledger.payouts p,
                 lateral (select booking_id, created_at from ledger.entries
                          where tenant_id = p.tenant_id and currency = p.currency and booking_id is not null and created_at <= p.created_at
                            and created_at > coalesce((select created_at from ledger.payouts
                                                       where tenant_id = p.tenant_id and currency = p.currency and seq < p.seq and state <> 'WITHDRAWN'
                                                       order by seq desc limit 1), '-infinity')
                          offset 0) e
            where p.id = ?1 group by e.booking_id order by min(e.created_at) limit ?2""";

    @Inject
    EntityManager entities;

    @Override
    @Transactional
    public Optional<Finding> find(String search) {
        return Input.uuid(search).map(id -> entities.find(Payout.class, id)).map(this::describe);
    }

    private Finding describe(Payout payout) {
        List<Object[]> rows = Books.rows(entities.createNativeQuery(BOOKINGS)
                        .setParameter(1, payout.view().id())
                        .setParameter(2, MOST_SHOWN))
                .toList();
        long count = rows.isEmpty() ? 0 : (Long) rows.get(0)[1];
        return new Finding(
                "This is " + payout.describe() + ", which is " + payout.view().state()
                        + ". It covers the sales and refunds since the tenant's previous payout, which are of "
                        + OperatorLog.count(count, "booking", "bookings")
                        + (count > MOST_SHOWN ? ". These are the first " + MOST_SHOWN + "." : "."),
                rows.stream().map(row -> (String) row[0]).toList());
    }
}
