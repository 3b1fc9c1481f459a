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
            select l.account, e.currency, sum(l.debit)::bigint, sum(l.credit)::bigint
            from ledger.lines l join ledger.entries e on e.id = l.entry_id
            group by l.account, e.currency
            order by l.account, e.currency""";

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
}
