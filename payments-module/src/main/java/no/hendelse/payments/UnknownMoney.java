package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import no.hendelse.platform.WarningQueries;

/** Money that looks like ours, but whose payment we do not have and whose tenant it does not name. It is booked when the provider's balance is read. */
@ApplicationScoped
class UnknownMoney implements WarningKinds {
    private static final String CAPTURE = """
            insert into payments.unknown_money values (?1, ?2, ?3, ?4, ?5, ?6) on conflict do nothing""";

    /** A refund that has failed has the amount 0, for good. */
    private static final String REFUND = """
            insert into payments.unknown_money as known
            select intent_id, ?2, provider, -?3::bigint, currency, reported_at from payments.unknown_money where intent_id = ?1 limit 1
            on conflict (intent_id, operation_id) do update set amount = 0 where excluded.amount = 0 and known.amount <> 0""";

    /** Once the balance has been read, its lines have the warning. */
    private static final String UNREFUNDED = """
            select intent_id as search, min(reported_at) as since, provider, sum(amount) as amount, currency from payments.unknown_money m
            where not exists (select from payments.unmatched_lines where subject = m.intent_id)
              and not exists (select from payments.payments p where p.provider = upper(m.provider) and p.intent_id = m.intent_id)
            group by intent_id, provider, currency having sum(amount) > 0 and not bool_or(dismissed)""";

    @Inject
    WarningQueries queries;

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
    public List<Kind> kinds() {
        return List.of(queries.kind("unknown", "Payments that we have no record of", UNREFUNDED, this::warning));
    }

    private Warnings.Warning warning(WarningQueries.Row row) {
        String intentId = row.text("search");
        return row.warning(
                new Money(row.number("amount"), row.text("currency")) + " was paid with " + row.text("provider")
                        + " on " + intentId
                        + ", which is no payment that we have, so it is not booked yet. A restore may have lost it."
                        + " If it is not another installation's, refund it at the provider, and this warning goes.",
                new Warnings.Remedy(
                        "dismiss",
                        "Dealt with",
                        "end this warning about " + intentId + ". It moves no money",
                        reason -> entities.createNativeQuery(
                                        "update payments.unknown_money set dismissed = true where intent_id = ?1")
                                .setParameter(1, intentId)
                                .executeUpdate()));
    }
}
