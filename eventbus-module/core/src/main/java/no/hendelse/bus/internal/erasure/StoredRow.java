package no.hendelse.bus.internal.erasure;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Carrier;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.spi.Sql;
import tools.jackson.databind.node.ObjectNode;

/**
 * A row of {@code outbox_events}.
 *
 * @param raw whether the event holds a request's body as a provider sent it
 * @param carrier whether the event is a {@link Carrier}
 */
record StoredRow(
        long seq, Envelope envelope, Contents contents, List<String> references, boolean raw, boolean carrier) {
    /** How many events one statement reads the payloads of. */
    private static final int PAYLOADS = 200;

    private static final String SOME = """
            select e.*, eventbus.is_raw(topic) as raw, is_job and came_by is not null as carrier from unnest(:seqs::bigint[]) picked (seq),
                            lateral (select * from eventbus.outbox_events where seq = picked.seq offset 0 %s) e""";

    static final String READ = SOME.formatted("");

    /** Without the lock, two erasures of one event would each write back the data that the other has erased. */
    static final String LOCK = SOME.formatted("for no key update");

    static final String LOCK_FREE = SOME.formatted("for no key update skip locked");

    /** @param statement {@link #READ}, {@link #LOCK} or {@link #LOCK_FREE} */
    static List<StoredRow> read(Database database, String statement, List<Long> seqs) {
        return seqs.isEmpty()
                ? List.of()
                : database.sql(statement).withEach("seqs", seqs, seq -> seq).list(StoredRow::read);
    }

    private static StoredRow read(ResultSet row) throws SQLException {
        return new StoredRow(
                row.getLong("seq"),
                EventRows.envelope(row, Environment.current()),
                EventRows.contents(row),
                row.getArray("refs") == null ? List.of() : Sql.texts(row, "refs"),
                row.getBoolean("raw"),
                row.getBoolean("carrier"));
    }

    /** A carrier's JSON, if the carrier holds an event and not a message that could not be read. */
    Optional<ObjectNode> carriedEvent() {
        return carrier && Masking.parse(contents.payload()) instanceof ObjectNode fields && fields.has("topic")
                ? Optional.of(fields)
                : Optional.empty();
    }

    /** Splits the events into parts that are small enough for their payloads to fit in memory. */
    static Stream<List<Long>> inParts(List<Long> seqs) {
        return IntStream.iterate(0, from -> from < seqs.size(), from -> from + PAYLOADS)
                .mapToObj(from -> seqs.subList(from, Math.min(seqs.size(), from + PAYLOADS)));
    }
}
