package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;

/** Money that looks like ours, but whose payment we do not have and whose tenant it does not name. It is shown and not booked. */
@ApplicationScoped
class UnknownMoney implements Warnings {
    private static final String CAPTURE = """
            insert into payments.unknown_money values (?1, ?2, ?3, ?4, ?5, ?6) on conflict do nothing""";

    /** A refund that has failed has the amount 0, for good. */
    private static final String REFUND = """
            insert into payments.unknown_money as known
            select intent_id, ?2, provider, -?3::bigint, currency, reported_at from payments.unknown_money where intent_id = ?1 limit 1
            on conflict (intent_id, operation_id) do update set amount = 0 where excluded.amount = 0 and known.amount <> 0""";

    /** It may be another installation's, whose money nobody will refund, so it is not shown for ever. */
    private static final String UNREFUNDED = """
            select intent_id, provider, sum(amount)::bigint, currency from payments.unknown_money
            group by intent_id, provider, currency
            having sum(amount) > 0 and max(reported_at) > now() - interval '90 days'
            order by max(reported_at) desc limit 20""";

    @Inject
    EntityManager entities;

    void captured(Provider provider, String intentId, String operationId, Money amount, Instant reportedAt) {
        entities.createNativeQuery(CAPTURE)
                .setParameter(1, intentId)
                .setParameter(2, operationId)
                .setParameter(3, provider.id())
                .setParameter(4, amount.minor())
                .setParameter(5, amount.currency())
                .setParameter(6, reportedAt.atOffset(ZoneOffset.UTC))
                .executeUpdate();
    }

    /** Does nothing for an intent that is not shown. */
    void refunded(String intentId, String refundId, long amount) {
        entities.createNativeQuery(REFUND)
                .setParameter(1, intentId)
                .setParameter(2, refundId)
                .setParameter(3, amount)
                .executeUpdate();
    }

    @Override
    @Transactional
    public List<Warning> current() {
        List<?> rows = entities.createNativeQuery(UNREFUNDED).getResultList();
        return rows.stream()
                .map(Object[].class::cast)
                .map(row -> new Warning(
                        new Money((Long) row[2], (String) row[3]) + " was paid with " + row[1] + " on " + row[0]
                                + ", which is no payment that we have, so it is not booked. A restore may have lost it."
                                + " If it is not another installation's, refund it at the provider, and this warning goes.",
                        (String) row[0]))
                .toList();
    }
}
