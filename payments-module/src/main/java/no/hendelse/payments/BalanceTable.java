package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;

/** What has been read of the providers' balances. Every method works in a transaction of its own or the caller's. */
@ApplicationScoped
@Transactional
class BalanceTable {

    private static final String SAVE = """
            insert into payments.balance_readings (provider, cursor, since) values (?1, ?2, ?3)
            on conflict (provider) do update set cursor = excluded.cursor, since = excluded.since, refusal = null, refused_at = null""";

    private static final String DENY = """
            insert into payments.balance_readings as known (provider, refusal, refused_at) values (?1, ?2, now())
            on conflict (provider) do update set refusal = excluded.refusal, refused_at = coalesce(known.refused_at, now())""";

    private static final String ADD_UNMATCHED =
            "insert into payments.unmatched_lines values (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)";

    /** Stripe's lines alone, since a payment at Vipps is known before it has any. */
    private static final String TAKE_MATCHED = """
            with matched as (
                delete from payments.unmatched_lines u
                where provider = 'STRIPE'
                  and exists (select from payments.payments p where p.provider = u.provider and p.intent_id = u.subject)
                returning *
            )
            select id, type, floor(extract(epoch from at))::bigint, amount, currency, subject, original_amount, original_currency from matched""";

    @Inject
    EntityManager entities;

    /** Empty before the first reading, and if lines since that time have been passed over. */
    String cursor(Provider provider, Instant since) {
        List<?> found = entities.createNativeQuery(
                        "select cursor from payments.balance_readings where provider = ?1 and since <= ?2")
                .setParameter(1, provider.name())
                .setParameter(2, since.atOffset(ZoneOffset.UTC))
                .getResultList();
        return found.isEmpty() ? "" : (String) found.get(0);
    }

    /** It also ends the warning of a denial. */
    void save(Provider provider, String cursor, Instant since) {
        update(SAVE, provider.name(), cursor, since.atOffset(ZoneOffset.UTC));
    }

    void deny(Provider provider, String words) {
        update(DENY, provider.name(), words);
    }

    /** False if the line has been read before. */
    boolean add(BalanceLine line) {
        return update(
                        "insert into payments.balance_lines values (?1, ?2) on conflict do nothing",
                        line.provider().name(),
                        line.id())
                == 1;
    }

    void addUnmatched(BalanceLine line) {
        update(
                ADD_UNMATCHED,
                line.provider().name(),
                line.id(),
                line.subject(),
                line.type(),
                line.at().atOffset(ZoneOffset.UTC),
                line.amount().minor(),
                line.amount().currency(),
                line.original().minor(),
                line.original().currency());
    }

    /** Removes and returns the unmatched lines whose payment has turned up since. They no longer have their fee or their source. */
    List<BalanceLine> takeMatched() {
        List<?> rows = entities.createNativeQuery(TAKE_MATCHED).getResultList();
        return rows.stream()
                .map(Object[].class::cast)
                .map(row -> new BalanceLine(
                        Provider.STRIPE,
                        (String) row[0],
                        BalanceLine.Kind.PAYMENT,
                        (String) row[1],
                        Instant.ofEpochSecond((Long) row[2]),
                        new Money((Long) row[3], (String) row[4]),
                        new Money(0, (String) row[4]),
                        (String) row[5],
                        new Money((Long) row[6], (String) row[7]),
                        Json.MAPPER.missingNode()))
                .toList();
    }

    /** Ends the warnings about a subject's lines, and about all lines up to a time. */
    void dismiss(Provider provider, String subject, Instant upTo) {
        update(
                "update payments.unmatched_lines set dismissed = true where provider = ?1 and not dismissed and (subject = ?2 or at <= ?3)",
                provider.name(),
                subject,
                upTo.atOffset(ZoneOffset.UTC));
    }

    private int update(String sql, Object... values) {
        jakarta.persistence.Query statement = entities.createNativeQuery(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setParameter(i + 1, values[i]);
        }
        return statement.executeUpdate();
    }
}
