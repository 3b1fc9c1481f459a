package no.hendelse.bus.internal.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.spi.Sql;

/** The deliveries of relayed events. */
@ApplicationScoped
public class Deliveries {
    private static final int ATTEMPTS_SHOWN = 50;

    private static final String OF_EVENTS =
            "select * from eventbus.delivery_status where event_id = any (:ids::text[]) order by position, subscriber";

    private static final String FAILED_ATTEMPTS = """
            select * from (select * from eventbus.failed_attempts where position = :position and subscriber = :subscriber
                           order by attempt desc limit :limit) last
            order by attempt""";

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    /** A delivery with its last 50 failed attempts, oldest first. */
    public record Tried(@JsonUnwrapped DeliveryStatus delivery, List<FailedAttempt> failedAttempts) {

        public List<FailedAttempt> newestFirst() {
            List<FailedAttempt> attempts = new ArrayList<>(failedAttempts);
            Collections.reverse(attempts);
            return attempts;
        }
    }

    public Page<DeliveryStatus> list(DeliveryFilter typed, Window window) {
        DeliveryFilter filter = new DeliveryFilter(
                typed.state(),
                names.topic(typed.topic()),
                names.subscriber(typed.subscriber()),
                typed.tenantId(),
                KnownNames.normalOrNull(typed.cause()));
        return window.page(
                        databases.call(database -> DeliveryPages.query(database, filter, window)
                                .list(row -> Map.entry(row.getString("cursor"), read(row)))),
                        Map.Entry::getKey)
                .map(Map.Entry::getValue);
    }

    public List<Tried> ofEvent(String eventId) {
        return ofEvents(List.of(eventId)).stream()
                .map(delivery -> new Tried(delivery, failedAttempts(delivery)))
                .toList();
    }

    public List<DeliveryStatus> ofEvents(List<String> eventIds) {
        return databases.call(
                database -> database.sql(OF_EVENTS).with("ids", eventIds).list(Deliveries::read));
    }

    private List<FailedAttempt> failedAttempts(DeliveryStatus delivery) {
        return databases.call(database -> database.sql(FAILED_ATTEMPTS)
                .with(
                        "position",
                        Long.valueOf(delivery.id().substring(0, delivery.id().indexOf('.'))))
                .with("subscriber", delivery.subscriber())
                .with("limit", ATTEMPTS_SHOWN)
                .list(row -> new FailedAttempt(
                        row.getInt("attempt"),
                        Sql.instant(row, "failed_at"),
                        row.getString("error"),
                        row.getString("stack_trace"))));
    }

    static DeliveryStatus read(ResultSet row) throws SQLException {
        return new DeliveryStatus(
                row.getLong("position") + "." + row.getString("subscriber"),
                row.getString("event_id"),
                row.getString("topic"),
                row.getString("key"),
                row.getString("tenant_id"),
                row.getString("subscriber"),
                DeliveryState.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
                row.getInt("attempts"),
                Sql.instant(row, "since"),
                Sql.instantOrNull(row, "next_attempt_at"),
                row.getString("last_error"),
                row.getString("cause"),
                Sql.instantOrNull(row, "died_at"),
                Sql.instantOrNull(row, "settled_at"),
                row.getString("discard_reason"),
                row.getLong("holds"),
                row.getString("held_by"),
                row.getString("stopped"),
                row.getBoolean("queued"),
                row.getObject("event_position") != null);
    }
}
