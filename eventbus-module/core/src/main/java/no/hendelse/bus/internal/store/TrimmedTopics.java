package no.hendelse.bus.internal.store;

import java.util.List;

/**
 * The topics that retention has removed events from. A step of retention writes the table, so the table's lock also keeps
 * the start of a rebuild apart from retention and erasures. Each lock lasts until the caller's transaction ends.
 */
public record TrimmedTopics(Database database) {
    private static final String AMONG = """
            select wanted from unnest(:topics::text[]) wanted
            where exists (select from eventbus.trimmed_topics where topic in (wanted, '*')) order by 1""";

    /**
     * Goes before a rebuild's start or a rename's takeover. It waits for another of those, for an erasure, and for a step of
     * retention. Retention then sees the rebuild.
     */
    public void keepHistory() {
        database.sql("lock eventbus.trimmed_topics in share row exclusive mode").run();
    }

    /** Goes before an erasure. A rebuild's start locks this table, then deliveries, then the relay. Waiting for it here keeps the two from a deadlock. */
    public void awaitRebuilds() {
        database.sql("lock eventbus.trimmed_topics in row exclusive mode").run();
    }

    public List<String> among(List<String> topics) {
        return database.sql(AMONG).with("topics", topics).list(row -> row.getString(1));
    }
}
