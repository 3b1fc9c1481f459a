package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Sql;
import org.jspecify.annotations.Nullable;

/** The deliveries of relayed events. */
@ApplicationScoped
public class Deliveries {
    private static final String OLDEST_FIRST = """
            select * from eventbus.delivery_status
            where (position, subscriber) > (:bound, :tie_break) and (:state::text is null or state = :state)
              and (:topic::text is null or topic = :topic) and (:subscriber::text is null or subscriber = :subscriber)
            order by position, subscriber limit :limit""";
    private static final String NEWEST_FIRST = """
            select * from eventbus.delivery_status
            where (position, subscriber) < (:bound, :tie_break) and (:state::text is null or state = :state)
              and (:topic::text is null or topic = :topic) and (:subscriber::text is null or subscriber = :subscriber)
            order by position desc, subscriber desc limit :limit""";
    private static final String OF_EVENT =
            "select * from eventbus.delivery_status where event_id = :id order by position, subscriber";
    private static final String FAILED_ATTEMPTS = """
            select a.* from eventbus.failed_attempts a join eventbus.delivery_status d using (position, subscriber)
            where d.event_id = :id and subscriber = :subscriber
            order by position, attempt""";

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    private record Row(String cursor, DeliveryStatus delivery) {}

    public Page<DeliveryStatus> list(
            @Nullable DeliveryState state, @Nullable String topic, @Nullable String subscriber, Window window) {
        Database database = databases.current();
        List<Row> rows = database.inTransaction(() -> database.sql(window.descending() ? NEWEST_FIRST : OLDEST_FIRST)
                .with("state", state == null ? null : state.id())
                .with("topic", names.topic(topic))
                .with("subscriber", names.subscriber(subscriber))
                .with("bound", window.bound())
                .with("tie_break", window.tieBreak())
                .with("limit", window.limit() + 1)
                .list(row -> new Row(row.getLong("position") + "." + row.getString("subscriber"), read(row))));
        return window.page(rows, Row::cursor).map(Row::delivery);
    }

    public List<DeliveryStatus> ofEvent(String eventId) {
        Database database = databases.current();
        return database.inTransaction(
                () -> database.sql(OF_EVENT).with("id", eventId).list(Deliveries::read));
    }

    public List<FailedAttempt> failedAttempts(String eventId, String subscriber) {
        Database database = databases.current();
        return database.inTransaction(() -> database.sql(FAILED_ATTEMPTS)
                .with("id", eventId)
                .with("subscriber", subscriber)
                .list(row -> new FailedAttempt(
                        row.getInt("attempt"),
                        Sql.instant(row, "failed_at"),
                        row.getString("error"),
                        row.getString("stack_trace"))));
    }

    private static DeliveryStatus read(ResultSet row) throws SQLException {
        return new DeliveryStatus(
                row.getString("event_id"),
                row.getString("topic"),
                row.getString("key"),
                row.getString("subscriber"),
                DeliveryState.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
                row.getInt("attempts"),
                Sql.instantOrNull(row, "due_at"),
                row.getString("last_error"),
                Sql.instantOrNull(row, "died_at"),
                row.getString("discard_reason"),
                row.getLong("holds"));
    }
}
