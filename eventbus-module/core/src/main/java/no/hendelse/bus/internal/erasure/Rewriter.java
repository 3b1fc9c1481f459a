package no.hendelse.bus.internal.erasure;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;

/** Changes stored events in the caller's transaction, so that no handler has their old contents once the transaction has committed. */
final class Rewriter {
    private static final String GONE = "The error was erased, since it may have quoted personal data";

    private static final String REWRITE =
            "update eventbus.outbox_events set payload = :payload, context = :context where seq = :seq";

    private static final String FORGET_COPIES = """
            select eventbus.forget_copies(:seqs::bigint[]);
            update eventbus.failed_attempts set error = :gone, stack_trace = ''
            where error <> :gone
              and (position, subscriber) in (select position, subscriber from eventbus.outbox_deliveries where event_seq = any (:seqs::bigint[]))""";

    private final Database database;
    private final RunningHandlers handlers;
    private final Set<Long> rewritten = new HashSet<>();
    private boolean changed;

    Rewriter(Database database) {
        this.database = database;
        this.handlers = new RunningHandlers(database);
    }

    /** @param locked events that the caller has locked */
    void rewrite(List<StoredRow> locked, Function<StoredRow, Contents> change) {
        if (locked.isEmpty()) {
            return;
        }
        List<Long> seqs = locked.stream().map(StoredRow::seq).toList();
        rewritten.addAll(seqs);
        stopAndForget(seqs);
        record Change(long seq, Contents before, Contents after) {}
        List<Change> changes = locked.stream()
                .map(event -> new Change(event.seq(), event.contents(), change.apply(event)))
                .filter(one -> !one.after().equals(one.before()))
                .toList();
        changed |= !changes.isEmpty();
        database.sql(REWRITE)
                .updateFor(
                        changes,
                        (one, sql) -> sql.with("seq", one.seq())
                                .with("payload", one.after().payload())
                                .with("context", one.after().context()));
    }

    /** Waits for the handlers, and erases the errors, of deliveries that the relay has made since their events were rewritten. */
    void catchUp() {
        stopAndForget(rewritten);
    }

    /** Catches up, and lets no more deliveries be made until the commit. */
    void stopRelay() {
        Relay.lock(database);
        catchUp();
    }

    boolean hasChangedAny() {
        return changed;
    }

    private void stopAndForget(Collection<Long> seqs) {
        handlers.keepFrom(seqs);
        new DeliveryTable(database).eraseErrors(seqs, GONE);
        database.sql(FORGET_COPIES)
                .withEach("seqs", seqs, seq -> seq)
                .with("gone", GONE)
                .run();
    }
}
