package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.Money;

/** Tells operators of payouts that must not be paid, and of tenants that got none. */
@ApplicationScoped
@Transactional
class PayoutWarnings implements Warnings {
    private static final String UNCOVERED = """
            select id::text, tenant_id, amount, currency from ledger.payouts where state = 'UNCOVERED' order by seq limit 20""";

    private static final String LEFT_OUT =
            "select tenant_id, to_char(at at time zone 'UTC', 'YYYY-MM-DD HH24:MI') from ledger.left_out order by 1 limit 20";

    @Inject
    EntityManager entities;

    @Inject
    Payouts payouts;

    /** Replaces those of the close before. */
    void noteLeftOut(Set<String> tenants) {
        entities.createNativeQuery("delete from ledger.left_out").executeUpdate();
        entities.createNativeQuery(
                        "insert into ledger.left_out select json_array_elements_text(?1::json) on conflict do nothing")
                .setParameter(1, Json.MAPPER.writeValueAsString(tenants))
                .executeUpdate();
    }

    @Override
    public List<Warning> current() {
        return Stream.concat(
                        Books.rows(entities.createNativeQuery(UNCOVERED))
                                .map(row -> uncovered(
                                        UUID.fromString((String) row[0]),
                                        (String) row[1],
                                        new Money((Long) row[2], (String) row[3]))),
                        Books.rows(entities.createNativeQuery(LEFT_OUT))
                                .map(row -> new Warning(
                                        "The close at " + row[1] + " UTC prepared no payout for " + row[0]
                                                + ", because ledger had not handled all its events. Settle those, and close the day again.",
                                        (String) row[0])))
                .toList();
    }

    private Warning uncovered(UUID id, String tenantId, Money amount) {
        String payout = "payout " + id + " of " + amount + " to " + tenantId;
        return new Warning(
                "The " + payout
                        + " is uncovered: money has gone back since, so do not pay it. Withdraw it, or confirm it with alreadyPaid in the API"
                        + " if the bank has paid it. Until then the tenant gets no new payout in " + amount.currency()
                        + ".",
                tenantId,
                new Remedy(
                        "withdraw-" + id,
                        "Withdraw",
                        "withdraw the " + payout + ", as one that the bank has not paid",
                        reason -> payouts.withdraw(id, reason)));
    }
}
