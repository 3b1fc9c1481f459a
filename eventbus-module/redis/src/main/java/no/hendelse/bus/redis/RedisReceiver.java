package no.hendelse.bus.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.support.Json;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.params.XReadGroupParams;
import redis.clients.jedis.resps.StreamEntryBinary;

/**
 * Reads a stream in a group. Every node is the same consumer, and returns only that consumer's oldest pending entries. So
 * what an earlier reader has taken and not acknowledged comes first, even if that reader still runs.
 */
final class RedisReceiver implements Transport.Receiver {
    /** Redis cannot limit a read in bytes. */
    private static final int MOST = 64;

    private static final byte[] CONSUMER = "hendelse".getBytes(UTF_8);
    private static final StreamEntryID OLDEST = new StreamEntryID(0, 0);

    private final Jedis redis;
    private final String stream;
    private final String group;
    private List<StreamEntryBinary> unacknowledged = List.of();

    RedisReceiver(Jedis redis, String stream, String group) {
        this.redis = redis;
        this.stream = stream;
        this.group = group;
        try {
            redis.xgroupCreate(stream, group, OLDEST, true);
        } catch (JedisDataException e) {
            if (!String.valueOf(e.getMessage()).startsWith("BUSYGROUP")) {
                throw e;
            }
        }
    }

    @Override
    public List<Incoming> receive(Duration patience) {
        try {
            unacknowledged = read(OLDEST, XReadGroupParams.xReadGroupParams());
            if (unacknowledged.isEmpty()) {
                XReadGroupParams waiting =
                        XReadGroupParams.xReadGroupParams().block(Math.toIntExact(patience.toMillis()));
                boolean any = !read(StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY, waiting)
                        .isEmpty();
                unacknowledged = any ? read(OLDEST, XReadGroupParams.xReadGroupParams()) : List.of();
            }
        } catch (RuntimeException e) {
            throw RedisTransport.explained(e);
        }
        return unacknowledged.stream().map(this::incoming).toList();
    }

    private List<StreamEntryBinary> read(StreamEntryID after, XReadGroupParams how) {
        List<Map.Entry<byte[], List<StreamEntryBinary>>> streams = redis.xreadGroupBinary(
                group.getBytes(UTF_8), CONSUMER, how.count(MOST), Map.of(stream.getBytes(UTF_8), after));
        return streams == null || streams.isEmpty() ? List.of() : streams.get(0).getValue();
    }

    /** An entry that has been trimmed has no fields, and counts as a tombstone. One with no body is its fields as JSON. */
    private Incoming incoming(StreamEntryBinary entry) {
        Map<String, String> fields = new TreeMap<>();
        byte[] body = null;
        for (Map.Entry<byte[], byte[]> field :
                requireNonNullElse(entry.getFields(), Map.<byte[], byte[]>of()).entrySet()) {
            String name = new String(field.getKey(), UTF_8);
            if (name.equals(RedisTransport.BODY)) {
                body = field.getValue();
            } else {
                fields.put(name, new String(field.getValue(), UTF_8));
            }
        }
        if (body == null) {
            body = fields.isEmpty() ? new byte[0] : Json.MAPPER.writeValueAsBytes(fields);
        }
        fields.putIfAbsent("entry-id", entry.getID().toString());
        return new Incoming(
                stream, null, fields, body, Instant.ofEpochMilli(entry.getID().getTime()));
    }

    @Override
    public void acknowledge() {
        redis.xack(
                stream,
                group,
                unacknowledged.stream().map(StreamEntryBinary::getID).toArray(StreamEntryID[]::new));
    }

    /** Redis does not know it before version 7, nor after entries have been deleted from the middle. */
    @Override
    public OptionalLong lag() {
        return redis.xinfoGroups(stream).stream()
                .filter(info ->
                        info.getName().equals(group) && info.getGroupInfo().get("lag") != null)
                .mapToLong(info -> info.getPending()
                        + (Long) requireNonNull(info.getGroupInfo().get("lag")))
                .findFirst();
    }

    @Override
    public void close() {
        redis.close();
    }
}
