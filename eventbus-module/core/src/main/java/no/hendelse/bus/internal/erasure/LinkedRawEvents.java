package no.hendelse.bus.internal.erasure;

import java.util.Collection;
import java.util.List;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Erasing;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/** Erases providers' stored raw events whose key has turned out to be an erased person's. */
record LinkedRawEvents(Database database, Outlines outlines, Rewriter rewriter) {
    private static final String FIND = """
            select seq from %s wanted (key),
                            lateral (select seq from eventbus.outbox_events where key = wanted.key and eventbus.is_raw(topic) offset 0) e
            order by seq""";

    private static final String WITH_KEYS = FIND.formatted("unnest(:keys::text[])");
    private static final String OF_ALL_ERASED = FIND.formatted("(select key from eventbus.erased_keys)");

    void eraseWithKeys(Collection<String> keys) {
        erase(database.sql(WITH_KEYS).with("keys", keys));
    }

    /** Erases the raw events that any earlier erasure has missed. */
    void eraseOfAllErased() {
        erase(database.sql(OF_ALL_ERASED));
    }

    /** Skips locked events. Another erasure is erasing those, and may be waiting for the caller. */
    private void erase(Sql find) {
        StoredRow.inParts(find.list(row -> row.getLong(1))).forEach(part -> {
            List<Long> unerased = StoredRow.read(database, StoredRow.READ, part).stream()
                    .filter(raw -> !erased(raw).equals(raw.contents()))
                    .map(StoredRow::seq)
                    .toList();
            rewriter.rewrite(StoredRow.read(database, StoredRow.LOCK_FREE, unerased), this::erased);
        });
    }

    private Contents erased(StoredRow raw) {
        return new Contents(
                Erasing.json(
                        raw.contents().payload(),
                        outlines.ofTopic(raw.envelope().topic(), raw.envelope().version()),
                        part -> true),
                raw.contents().context());
    }
}
