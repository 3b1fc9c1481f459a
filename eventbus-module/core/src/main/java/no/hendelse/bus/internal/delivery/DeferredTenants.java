package no.hendelse.bus.internal.delivery;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import no.hendelse.bus.internal.state.DueTime;
import no.hendelse.bus.internal.store.Database;
import org.jspecify.annotations.Nullable;

/** Lists the tenants that have deferred deliveries at one subscriber, up to a position, with one step through the index for each. */
record DeferredTenants(Database database, String subscriber, long lastPosition) {
    private static final String FIRST = """
            (select turn from eventbus.outbox_deliveries where subscriber = :subscriber and %s and position <= :last and turn %%s order by turn limit 1)""".formatted(DueTime.IS_DEFERRED);

    private static final String FROM = """
            with recursive tenants (tenant) as (
                select %s union all select %s from tenants where tenant is not null
            )
            select tenant from tenants where tenant is not null limit :limit""".formatted(FIRST.formatted(">= :from"), FIRST.formatted("> tenant"));

    /** At most {@code limit} tenants. They follow {@code last} by name, and go round to the first. */
    List<String> after(@Nullable String last, int limit) {
        Set<String> tenants = new LinkedHashSet<>();
        if (last != null) {
            tenants.addAll(from(last, limit + 1));
            tenants.remove(last);
        }
        if (tenants.size() < limit) {
            tenants.addAll(from("", limit));
        }
        return tenants.stream().limit(limit).toList();
    }

    private List<String> from(String first, int limit) {
        return database.sql(FROM)
                .with("subscriber", subscriber)
                .with("from", first)
                .with("last", lastPosition)
                .with("limit", limit)
                .list(row -> row.getString(1));
    }
}
