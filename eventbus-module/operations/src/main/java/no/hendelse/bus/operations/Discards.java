package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.support.DataSources;
import org.jspecify.annotations.Nullable;

/** Tells the application of discarded deliveries, and takes a discard back. Each method works in the caller's transaction. */
@ApplicationScoped
public class Discards {
    /** A large payload is read by itself, so that a step's payloads fit in memory. */
    private static final String EVENTS = """
            select seq, id, topic, version, key, tenant_id, created_at, correlation_id, causation_id, trace, context,
                   case when octet_length(payload) <= 1024 then payload end as payload
            from eventbus.outbox_events where seq = any (:seqs::bigint[]) order by seq""";

    private static final String PAYLOAD = "select payload from eventbus.outbox_events where seq = :seq";

    private static final String IS_KNOWN = """
            select from eventbus.outbox_deliveries d join eventbus.outbox_events e on e.seq = d.event_seq
            where e.id = :id and d.subscriber = :subscriber""";

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    @Inject
    Bus bus;

    @Inject
    Event<Discarded> discarded;

    private record Stored(
            long seq,
            Envelope envelope,
            @Nullable String payload,
            @Nullable String context) {}

    /** Fires {@link Discarded} for each of these events, and each event becomes the cause of what its observers fire. */
    public void announce(String subscriber, List<Long> eventSeqs, String reason) {
        Database database = databases.current();
        List<Stored> events = database.sql(EVENTS)
                .withEach("seqs", eventSeqs, seq -> seq)
                .list(row -> new Stored(
                        row.getLong("seq"),
                        EventRows.envelope(row, database.environment()),
                        row.getString("payload"),
                        row.getString("context")));
        for (Stored stored : events) {
            String payload = Optional.ofNullable(stored.payload())
                    .or(() -> database.sql(PAYLOAD).with("seq", stored.seq()).first(row -> row.getString(1)))
                    .orElseThrow();
            fire(subscriber, stored.envelope(), new Contents(payload, stored.context()), reason);
        }
    }

    private void fire(String subscriber, Envelope envelope, Contents contents, String reason) {
        DomainEvent event = catalog.readIfPossible(envelope, contents.payload()).orElse(null);
        Runnable endCause = Cause.enter(() -> new Cause(envelope, contents.context()));
        try {
            discarded.fire(new Discarded(subscriber, envelope, event, reason));
        } catch (RuntimeException e) {
            if (DataSources.isOutage(e)) {
                throw e;
            }
            throw new InvalidRequest("The application refused the discard of " + envelope.id() + " for " + subscriber
                    + ": "
                    + ErrorText.of(e, catalog.masking(envelope, contents)::text).summary());
        } finally {
            endCause.run();
        }
    }

    /**
     * Makes an event's discarded delivery pending again. It does nothing if a backfill has handed the event over since.
     *
     * @return false if retention has removed the event
     */
    public boolean undo(String subscriber, String eventId) {
        return databases.call(database -> {
            new DeliveryTable(database).undoDiscard(subscriber, eventId);
            bus.lookForWorkAfterCommit(database);
            return database.sql(IS_KNOWN)
                    .with("subscriber", subscriber)
                    .with("id", eventId)
                    .exists();
        });
    }
}
