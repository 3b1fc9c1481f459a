package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.state.DeliveryRow;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/**
 * A delivery that is due, with its event.
 *
 * @param payload null if it is large, so that a lane does not keep many of those in memory
 * @param delivery what the handler is told of the attempt that comes next
 * @param sinceNanos when the delivery became due, by {@link System#nanoTime()}. Empty if it has since failed or been held
 */
public record Due(
        DeliveryRow row,
        @Nullable String orderingKey,
        Envelope envelope,
        @Nullable String payload,
        @Nullable String context,
        Delivery delivery,
        Past past,
        OptionalLong sinceNanos) {
    /** The columns of the event whose {@code seq} is {@code d.event_seq}. */
    public static final String EVENT = """
            (select id, topic, version, key, tenant_id, created_at, correlation_id, causation_id, trace, context,
                    case when octet_length(payload) <= 8192 then payload end as payload,
                    date_part('epoch', statement_timestamp() - d.since) as waited
             from eventbus.outbox_events where seq = d.event_seq offset 0)""";

    /**
     * What has happened to a delivery before.
     *
     * @param failures its counted attempts since the last replay
     * @param throttled how long it has been told to wait since its last counted attempt
     * @param probed whether it has failed as an open breaker's probe
     * @param unfinishedStarts how many other nodes have begun it under a lease, and never ended
     * @param interrupted whether an attempt has begun and recorded nothing. The handler may have ended a JVM
     */
    public record Past(int failures, Duration throttled, boolean probed, int unfinishedStarts, boolean interrupted) {
        public static final Past NONE = new Past(0, Duration.ZERO, false, 0, false);

        public boolean isUntried() {
            return failures == 0 && !probed;
        }
    }

    /** Reads a row that has the columns of {@link #EVENT}. The result is for no subscriber, until {@link #to} names one. */
    public static Due ofEvent(ResultSet row, Environment environment) throws SQLException {
        long position = row.getLong("position");
        return new Due(
                new DeliveryRow("", position, 0, row.getLong("event_seq"), Sql.instant(row, "since")),
                null,
                EventRows.envelope(row, environment),
                row.getString("payload"),
                row.getString("context"),
                new Delivery("", 1, position, false),
                Past.NONE,
                OptionalLong.of(System.nanoTime() - (long) (1e9 * Math.max(0, row.getDouble("waited")))));
    }

    /**
     * The same event's new delivery to a subscriber.
     *
     * @param firstName the subscriber's name before any rename, which the delivery's id has
     */
    public Due to(String subscriber, String firstName, @Nullable String key) {
        return to(
                subscriber,
                key,
                0,
                new Delivery(envelope.id() + ":" + firstName, 1, position(), false),
                Past.NONE,
                true);
    }

    Due to(String subscriber, @Nullable String key, int generation, Delivery next, Past before, boolean timed) {
        DeliveryRow own = new DeliveryRow(subscriber, position(), generation, row.eventSeq(), row.since());
        return new Due(own, key, envelope, payload, context, next, before, timed ? sinceNanos : OptionalLong.empty());
    }

    static Set<String> keysOf(Collection<Due> all) {
        return all.stream()
                .map(Due::orderingKey)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(HashSet::new));
    }

    public long position() {
        return row.position();
    }

    /** Empty text for an event that has no tenant. */
    String tenant() {
        return requireNonNullElse(envelope.tenantId(), "");
    }

    /** The row as an attempt finds it. A lease has changed the row since it was read. */
    DeliveryRow row(boolean leased) {
        return leased ? row.leased() : row;
    }

    /** Empty if this build lacks the handler, or the event's version. */
    Optional<Handler> handlerIn(SubscriberModel subscriber) {
        return Optional.ofNullable(subscriber.handlers().get(envelope.topic()))
                .filter(handler -> handler.topic().shape(envelope.version()).isPresent());
    }

    /** A lease is committed before the handler runs. It keeps other nodes away, counts the start, and takes a turn in the rate. */
    boolean needsLease(SubscriberModel subscriber) {
        return past.interrupted()
                || !subscriber.limits().isFree()
                || handlerIn(subscriber).filter(Handler::external).isPresent();
    }

    /** From the event's fire until now. Empty if the delivery has failed or been held. */
    Optional<Duration> latency() {
        return sinceNanos.stream()
                .mapToObj(since -> Duration.ofNanos(System.nanoTime() - since))
                .findAny();
    }
}
