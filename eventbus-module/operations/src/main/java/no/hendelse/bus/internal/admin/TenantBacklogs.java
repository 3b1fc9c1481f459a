package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.spi.Sql;

/** Which tenants have the most unsettled deliveries. */
@ApplicationScoped
public class TenantBacklogs {
    /** A delivery's tenant is on its event, so each one that is counted costs a lookup. */
    public static final int MOST_COUNTED = 20_000;

    private static final String LARGEST = """
            select tenant_id, min(since) as oldest, count(*) filter (where state = 'pending') as pending, count(*) filter (where state = 'failing') as failing,
                   count(*) filter (where state = 'held') as held, count(*) filter (where state = 'dead') as dead
            from (select state, since, (select tenant_id from eventbus.outbox_events where seq = event_seq)
                  from eventbus.outbox_deliveries where settled_at is null and random() <= :share::float8 offset 0) sampled
            where tenant_id is not null group by 1 order by count(*) desc, 1 limit :limit""";

    @Inject
    Databases databases;

    /**
     * By tenant, the largest first. Beyond {@link #MOST_COUNTED} deliveries the counts are estimates from a random sample of that size.
     *
     * @param unsettled how many deliveries are unsettled in all
     */
    public List<Map.Entry<String, Counts>> largest(int limit, long unsettled) {
        double share = Math.min(1, (double) MOST_COUNTED / Math.max(1, unsettled));
        return databases.call(database -> database.sql(LARGEST)
                .with("share", String.valueOf(share))
                .with("limit", limit)
                .list(row -> Map.entry(
                        row.getString("tenant_id"),
                        new Counts(
                                0,
                                Math.round(row.getLong("pending") / share),
                                Math.round(row.getLong("failing") / share),
                                Math.round(row.getLong("held") / share),
                                Math.round(row.getLong("dead") / share),
                                0,
                                Sql.instant(row, "oldest"),
                                null,
                                null,
                                null))));
    }
}
