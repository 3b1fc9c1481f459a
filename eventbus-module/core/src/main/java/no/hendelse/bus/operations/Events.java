package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.EventRows;
import org.jspecify.annotations.Nullable;

/** The stored events. Personal data is masked unless the caller reveals it. */
@ApplicationScoped
public class Events {
    /** A page ends early where its payloads pass this, so that a thousand large events need no more memory than a few. */
    private static final int PAGE_BYTES = 8 << 20;

    private static final String OLDEST_FIRST = """
            select seq, octet_length(payload) as bytes from eventbus.outbox_events
            where seq > :bound and (:topic::text is null or topic = :topic) and (:key::text is null or key = :key)
            order by seq limit :limit""";

    private static final String NEWEST_FIRST = """
            select seq, octet_length(payload) as bytes from eventbus.outbox_events
            where seq < :bound and (:topic::text is null or topic = :topic) and (:key::text is null or key = :key)
            order by seq desc limit :limit""";

    private static final String SOME = """
            select e.* from unnest(:seqs::bigint[]) with ordinality as picked (seq, n)
            join eventbus.outbox_events e using (seq) order by n""";

    private static final String ONE = "select * from eventbus.outbox_events where id = :id";

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    private record Found(long seq, long bytes) {}

    public Page<StoredEvent> list(@Nullable String topic, @Nullable String key, Window window, boolean reveal) {
        Database database = databases.current();
        return database.inTransaction(() -> {
            List<Found> found = database.sql(window.descending() ? NEWEST_FIRST : OLDEST_FIRST)
                    .with("topic", names.topic(topic))
                    .with("key", key)
                    .with("bound", window.bound())
                    .with("limit", window.limit() + 1)
                    .list(row -> new Found(row.getLong("seq"), row.getLong("bytes")));
            Page<Found> page = new Window(fitting(found, window.limit()), null, window.descending())
                    .page(found, row -> String.valueOf(row.seq()));
            return new Page<>(
                    database.sql(SOME)
                            .with(
                                    "seqs",
                                    page.items().stream().mapToLong(Found::seq).toArray())
                            .list(row -> read(row, reveal)),
                    page.next());
        });
    }

    private static int fitting(List<Found> found, int limit) {
        long bytes = 0;
        int count = 0;
        while (count < Math.min(limit, found.size()) && bytes < PAGE_BYTES) {
            bytes += found.get(count++).bytes();
        }
        return Math.max(1, count);
    }

    public Optional<StoredEvent> find(String id, boolean reveal) {
        Database database = databases.current();
        return database.inTransaction(() -> database.sql(ONE).with("id", id).first(row -> read(row, reveal)));
    }

    private StoredEvent read(ResultSet row, boolean reveal) throws SQLException {
        Envelope envelope = EventRows.envelope(row, Environment.current());
        String payload = row.getString("payload");
        return new StoredEvent(
                envelope,
                reveal
                        ? Masking.parse(payload)
                        : new Masking(payload, catalog.topic(envelope.topic()), envelope.version()).payload());
    }
}
