package no.hendelse.bus.endpoints;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import no.hendelse.bus.spi.Sql;
import no.hendelse.http.Input;
import org.jspecify.annotations.Nullable;

/**
 * An address that gets events.
 *
 * @param url without its query, which may hold a secret
 * @param state {@code active}, {@code paused} by an operator, or {@code disabled}, which is paused for the given reason
 */
public record Endpoint(
        String id,
        String subscriber,
        String url,
        List<String> topics,
        @Nullable String tenantId,
        String format,
        boolean personalData,
        boolean providerEvents,
        String state,
        @Nullable String disabledBecause,
        @Nullable Instant failingSince,
        Instant createdAt) {

    /** What the name of its subscriber begins with. */
    static final String PREFIX = "endpoint.";

    static final String FROM =
            " from eventbus.endpoints e join eventbus.subscribers s on s.name = 'endpoint.' || e.id ";

    /** The shape of a request's body. */
    public enum Format {
        STANDARD,
        CLOUDEVENTS
    }

    /**
     * What to make one of.
     *
     * @param topics names or patterns
     * @param personalData whether it gets personal fields unmasked
     * @param providerEvents whether its patterns take in the providers' raw {@code webhook.*} events
     */
    public record Request(
            String url,
            List<String> topics,
            @Nullable String tenantId,
            Format format,
            boolean personalData,
            boolean providerEvents) {}

    /**
     * One request that was made.
     *
     * @param eventId null for a test
     * @param status null if there was no answer
     * @param reply the start of the answer, or why there was none
     */
    public record Attempt(
            String id,
            @Nullable String eventId,
            Instant at,
            @Nullable Integer status,
            long millis,
            String reply) {
        public boolean succeeded() {
            return status != null && status / 100 == 2;
        }

        static Attempt read(ResultSet row) throws SQLException {
            return new Attempt(
                    row.getString("id"),
                    row.getString("event_id"),
                    Sql.instant(row, "at"),
                    row.getObject("status", Integer.class),
                    row.getLong("millis"),
                    row.getString("reply"));
        }
    }

    static Endpoint read(ResultSet row) throws SQLException {
        String because = row.getString("paused_because");
        return new Endpoint(
                row.getString("id"),
                row.getString("name"),
                shown(row.getString("url")),
                Sql.texts(row, "patterns"),
                row.getString("tenant_id"),
                Input.lowerCase(row.getBoolean("cloud_events") ? Format.CLOUDEVENTS : Format.STANDARD),
                row.getBoolean("personal_data"),
                row.getBoolean("provider_events"),
                because != null ? "disabled" : row.getBoolean("paused") ? "paused" : "active",
                because,
                Sql.instantOrNull(row, "failing_since"),
                Sql.instant(row, "created_at"));
    }

    static String shown(String url) {
        return url.replaceFirst("\\?.*", "?…");
    }

    long number() {
        return Long.parseLong(id);
    }
}
