package no.hendelse.bus.internal.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.spi.Sql;

/** Reads the columns of {@code outbox_events}. */
public final class EventRows {
    private EventRows() {}

    public static Envelope envelope(ResultSet row, Environment environment) throws SQLException {
        return new Envelope(
                row.getString("id"),
                row.getString("topic"),
                row.getInt("version"),
                row.getString("key"),
                row.getString("tenant_id"),
                environment,
                Sql.instant(row, "created_at"),
                row.getString("correlation_id"),
                row.getString("causation_id"),
                row.getString("trace"));
    }

    public static Contents contents(ResultSet row) throws SQLException {
        return new Contents(row.getString("payload"), row.getString("context"));
    }
}
