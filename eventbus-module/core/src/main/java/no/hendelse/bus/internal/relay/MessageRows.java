package no.hendelse.bus.internal.relay;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.store.Sql;
import org.jspecify.annotations.Nullable;

/** Makes messages of the rows that the relay and the sweep select. */
final class MessageRows {
    /** Few, because the broker remembers every group. A hash also keeps the key itself out of the broker. */
    private static final int GROUPS = 1024;

    private MessageRows() {}

    /** Empty for an event with no subscriber. */
    static Optional<Message> read(Message.Kind kind, ResultSet row) throws SQLException {
        List<String> recipients = Sql.texts(row, "recipients");
        if (recipients.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Message(
                kind,
                row.getString("event_id"),
                row.getString("topic"),
                row.getLong("position"),
                row.getInt("generation"),
                recipients,
                group(row.getBoolean("concurrent"), row.getString("ordering_key")),
                Duration.ofMillis(row.getLong("delay_ms")),
                Sql.instant(row, "sent_at"),
                false));
    }

    /** One group for all of a serial subscriber's messages leaves one of its consumers active, however many nodes run. */
    private static @Nullable String group(boolean concurrent, @Nullable String key) {
        if (!concurrent) {
            return "all";
        }
        return key == null ? null : String.valueOf(Math.floorMod(key.hashCode(), GROUPS));
    }
}
