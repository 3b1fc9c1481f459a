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
    private static final String OLDEST_FIRST = """
            select * from eventbus.outbox_events
            where seq > :bound and (:topic::text is null or topic = :topic) and (:key::text is null or key = :key)
            order by seq limit :limit""";
    private static final String NEWEST_FIRST = """
            select * from eventbus.outbox_events
            where seq < :bound and (:topic::text is null or topic = :topic) and (:key::text is null or key = :key)
            order by seq desc limit :limit""";
    private static final String ONE = "select * from eventbus.outbox_events where id = :id";

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    private record Row(long seq, StoredEvent event) {}

    public Page<StoredEvent> list(@Nullable String topic, @Nullable String key, Window window, boolean reveal) {
        Database database = databases.current();
        List<Row> rows = database.inTransaction(() -> database.sql(window.descending() ? NEWEST_FIRST : OLDEST_FIRST)
                .with("topic", names.topic(topic))
                .with("key", key)
                .with("bound", window.bound())
                .with("limit", window.limit() + 1)
                .list(row -> new Row(row.getLong("seq"), read(row, reveal))));
        return window.page(rows, row -> String.valueOf(row.seq())).map(Row::event);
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
