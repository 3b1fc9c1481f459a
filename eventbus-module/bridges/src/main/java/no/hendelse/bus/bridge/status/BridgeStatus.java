package no.hendelse.bus.bridge.status;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import no.hendelse.bus.internal.bridge.Link;
import org.jspecify.annotations.Nullable;

/**
 * A bridge, over all running nodes.
 *
 * @param url without its login and properties
 * @param exports null if nothing goes out
 * @param imports null if nothing comes in
 * @param received null if nothing comes in
 */
public record BridgeStatus(
        String name,
        String subscriber,
        String url,
        @Nullable Direction exports,
        @Nullable Direction imports,
        @Nullable Received received) {

    /** Those that it has. */
    public List<Direction> directions() {
        return Stream.concat(Stream.ofNullable(exports), Stream.ofNullable(imports))
                .toList();
    }

    /**
     * One way through it.
     *
     * @param name {@code export} or {@code import}
     * @param destination its {@code EXPORT_TO} or {@code IMPORT_FROM}
     * @param state the worst of any node: {@code refused}, {@code away}, {@code connected}, {@code paused} or {@code waiting}
     * @param lastError stays after the trouble is over
     * @param lag the deliveries that are unsettled, or the messages that wait at the broker. Null where that is not known
     * @param behindSince when the oldest pending delivery became due
     */
    public record Direction(
            String name,
            String destination,
            List<String> topics,
            String state,
            @Nullable Instant since,
            @Nullable String lastError,
            @Nullable Instant lastErrorAt,
            @Nullable Long lag,
            @Nullable Instant behindSince) {

        public boolean troubled() {
            return Link.State.valueOf(state.toUpperCase(Locale.ROOT)).isTrouble();
        }
    }

    /**
     * The messages that have come in, since the bridge first ran.
     *
     * @param repeated those that had come before
     * @param passedOver tombstones, types that it does not import, and its own events
     * @param missed those that the broker removed before the bridge had read them
     * @param missedAt when the bridge last found that the broker had removed some
     * @param passedOverTypes how many were passed over, for the 100 most common types, the most common first
     */
    public record Received(
            long imported,
            long repeated,
            long passedOver,
            long unreadable,
            long missed,
            @Nullable Instant missedAt,
            Map<String, Long> passedOverTypes) {
        static final Received NONE = new Received(0, 0, 0, 0, 0, null, Map.of());
    }
}
