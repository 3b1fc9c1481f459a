package no.hendelse.bus.internal.intake;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import no.hendelse.bus.internal.store.Database;

/** The ids from outside that have come before. */
public final class SeenIds {
    /** In one order, or two transactions with the same ids could wait for each other. */
    private static final String REMEMBER = """
            insert into eventbus.deduplication_keys (source, key) select :source, unnest(:keys::text[]) order by 2
            on conflict do nothing returning key""";

    private SeenIds() {}

    /** Returns the new ids. They are used up only if the caller's transaction commits, and another caller with one of the ids waits for that. */
    public static Set<String> remember(Database database, String source, Collection<String> ids) {
        return new HashSet<>(
                ids.isEmpty()
                        ? List.of()
                        : database.sql(REMEMBER)
                                .with("source", source)
                                .with("keys", ids)
                                .list(row -> row.getString(1)));
    }
}
