package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;

/** Sums up the accounts. */
@ApplicationScoped
class Balances {
    private static final String ALL = """
            select account, currency, sum(debit)::bigint, sum(credit)::bigint from ledger.sums group by 1, 2 order by 1, 2""";

    /** Two merges take turns, since each would wait for rows that the other has deleted. */
    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('sums'))";

    private static final String MERGE = """
            with parts as (delete from ledger.sums returning *)
            insert into ledger.sums select account, currency, sum(debit), sum(credit) from parts group by 1, 2""";

    @Inject
    EntityManager entities;

    /** @param balance debit less credit, so what we owe is negative and each currency sums to zero */
    record Balance(String account, String currency, long debit, long credit, long balance) {}

    @Transactional
    List<Balance> all() {
        return Books.rows(entities.createNativeQuery(ALL))
                .map(row -> new Balance(
                        (String) row[0], (String) row[1], (Long) row[2], (Long) row[3], (Long) row[2] - (Long) row[3]))
                .toList();
    }

    /** Leaves one row for each account and currency, so that a sum reads at most a day's lines. */
    @Transactional
    void merge() {
        entities.createNativeQuery(LOCK).getResultList();
        entities.createNativeQuery(MERGE).executeUpdate();
    }
}
