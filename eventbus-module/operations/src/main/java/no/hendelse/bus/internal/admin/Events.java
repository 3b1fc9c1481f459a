package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The stored events with their payloads. Personal data and secrets are masked unless an operator reveals it, which is logged. */
@ApplicationScoped
public class Events {
    /** A page ends early where its payloads pass this, so that a thousand large events need no more memory than a few. */
    private static final int PAGE_BYTES = 8 << 20;

    private static final String RELAYED =
            "not exists (select from eventbus.unrelayed u where u.seq = e.seq) as relayed";

    private static final String SOME = """
            select e.*, %s from unnest(:seqs::bigint[]) with ordinality as picked (seq, n)
            join eventbus.outbox_events e using (seq) order by n""".formatted(RELAYED);

    private static final String ONE =
            "select *, " + RELAYED + " from eventbus.outbox_events e where id = :id or id = lower(:id)";

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    @Inject
    EventSearch search;

    @Inject
    OperatorLog log;

    /** With no {@code revealer} they are masked. */
    public Page<StoredEvent> list(EventFilter filter, Window window, @Nullable Operator revealer) {
        return databases.call(database -> {
            List<EventSearch.Found> found = search.rows(filter, window);
            Page<EventSearch.Found> page = new Window(fitting(found, window.limit()), null, window.descending())
                    .page(found, row -> String.valueOf(row.seq()));
            long[] seqs =
                    page.items().stream().mapToLong(EventSearch.Found::seq).toArray();
            return new Page<>(read(database.sql(SOME).with("seqs", seqs), revealer), page.next());
        });
    }

    /** With no {@code revealer} it is masked. */
    public Optional<StoredEvent> find(String id, @Nullable Operator revealer) {
        return databases.call(database -> read(database.sql(ONE).with("id", id), revealer)).stream()
                .findFirst();
    }

    private static int fitting(List<EventSearch.Found> found, int limit) {
        long bytes = 0;
        int count = 0;
        while (count < Math.min(limit, found.size()) && bytes < PAGE_BYTES) {
            bytes += found.get(count++).bytes();
        }
        return Math.max(1, count);
    }

    private List<StoredEvent> read(Sql query, @Nullable Operator revealer) {
        List<StoredEvent> events = query.list(row -> {
            Envelope envelope = EventRows.envelope(row, Environment.current());
            Contents stored = EventRows.contents(row);
            JsonNode data = Masking.parse(stored.payload());
            JsonNode context = stored.context() == null ? null : Masking.parse(stored.context());
            Masking masking = revealer == null ? catalog.masking(envelope, stored) : null;
            return new StoredEvent(
                    envelope,
                    masking == null ? data : SecretMask.hide(masking.payload()),
                    masking == null || masking.context() == null ? context : SecretMask.hide(masking.context()),
                    masking != null && !(masking.payload().equals(data) && Objects.equals(masking.context(), context)),
                    Sql.instantOrNull(row, "due_at"),
                    row.getBoolean("relayed"));
        });
        if (revealer != null && !events.isEmpty()) {
            String first = events.get(0).envelope().id();
            String last = events.get(events.size() - 1).envelope().id();
            log.add(
                    revealer,
                    OperatorLog.Action.REVEAL,
                    "Revealed "
                            + (events.size() == 1 ? first : events.size() + " events, from " + first + " to " + last),
                    List.of(OperatorLog.Subject.event(first), OperatorLog.Subject.event(last)));
        }
        return events;
    }
}
