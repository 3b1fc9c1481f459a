package no.hendelse.bus.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.support.Json;
import redis.clients.jedis.BuilderFactory;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XPendingParams;
import redis.clients.jedis.resps.StreamEntryBinary;
import redis.clients.jedis.resps.StreamPendingEntry;

/**
 * Reads a stream in a group. Every node is the same consumer, and returns only that consumer's oldest pending entries. So
 * what an earlier reader has taken and not acknowledged comes first, even if that reader still runs.
 */
final class RedisReceiver implements Transport.Receiver {
    private static final int MOST = 64;
    private static final String CONSUMER = "hendelse";

    private final Jedis redis;
    private final String stream;
    private final RedisGroup group;
    private final String bodyField;
    private final List<StreamEntryID> unacknowledged = new ArrayList<>();

    /** Pending entries that were trimmed before they could be read again. */
    private final Set<StreamEntryID> lost = new HashSet<>();

    private boolean hasRead;

    /** How many entries the group had read or missed when it was last asked, and those that it has read since. */
    private OptionalLong passed = OptionalLong.empty();

    private List<StreamEntryID> readSince = List.of();

    /** Entries that were trimmed before they were read, and the last entry that was read when those were found. */
    private long trimmed;

    private StreamEntryID lastRead = new StreamEntryID();

    RedisReceiver(Jedis redis, String stream, String group, String bodyField) {
        this.redis = redis;
        this.stream = stream;
        this.group = new RedisGroup(redis, stream, group);
        this.bodyField = bodyField;
        this.group.createIfMissing();
    }

    @Override
    public List<Incoming> receive(Duration patience) {
        return asking(() -> {
            hasRead = true;
            unacknowledged.clear();
            Map<StreamEntryID, Incoming> inHand = new HashMap<>();
            List<StreamEntryID> pending = pending();
            if (pending.isEmpty() && takeNew(patience, inHand)) {
                pending = pending();
                readSince = pending;
            }
            List<Incoming> messages = new ArrayList<>();
            long bytes = 0;
            for (Iterator<StreamEntryID> ids = pending.iterator(); ids.hasNext() && bytes < MOST_BYTES; ) {
                StreamEntryID id = ids.next();
                Optional<Incoming> message = Optional.ofNullable(inHand.get(id)).or(() -> readAgain(id));
                unacknowledged.add(id);
                message.ifPresentOrElse(messages::add, () -> lost.add(id));
                bytes += message.map(RedisReceiver::sizeOf).orElse(0L);
            }
            return messages;
        });
    }

    private List<StreamEntryID> pending() {
        return redis
                .xpending(
                        stream,
                        group.name(),
                        XPendingParams.xPendingParams().count(MOST).consumer(CONSUMER))
                .stream()
                .map(StreamPendingEntry::getID)
                .toList();
    }

    /**
     * Makes new entries pending, and returns whether there were any. Redis cannot limit an answer in bytes. So each entry has a
     * command of its own, and the answers past the limit are dropped one by one. Those entries are read again later.
     */
    private boolean takeNew(Duration patience, Map<StreamEntryID, Incoming> inHand) {
        Connection connection = redis.getConnection();
        long bytes = 0;
        for (int commands = 1; commands < MOST && inHand.size() == commands - 1; commands *= 2) {
            for (int i = 0; i < commands; i++) {
                List<String> waiting =
                        commands == 1 ? List.of("BLOCK", String.valueOf(patience.toMillis())) : List.of();
                connection.sendCommand(
                        Protocol.Command.XREADGROUP,
                        Stream.of(
                                        List.of("GROUP", group.name(), CONSUMER, "COUNT", "1"),
                                        waiting,
                                        List.of("STREAMS", stream, ">"))
                                .flatMap(List::stream)
                                .toArray(String[]::new));
            }
            for (int i = 0; i < commands; i++) {
                Object answer = connection.getOne();
                if (answer != null && bytes < MOST_BYTES) {
                    StreamEntryBinary entry = BuilderFactory.STREAM_READ_BINARY_RESPONSE
                            .build(answer)
                            .get(0)
                            .getValue()
                            .get(0);
                    Incoming message = incoming(entry);
                    inHand.put(entry.getID(), message);
                    bytes += sizeOf(message);
                }
            }
        }
        return !inHand.isEmpty();
    }

    private Optional<Incoming> readAgain(StreamEntryID id) {
        byte[] only = id.toString().getBytes(UTF_8);
        return BuilderFactory.STREAM_ENTRY_BINARY_LIST.build(redis.xrange(stream.getBytes(UTF_8), only, only)).stream()
                .map(this::incoming)
                .findFirst();
    }

    private static long sizeOf(Incoming message) {
        return message.body().length
                + message.headers().values().stream().mapToLong(String::length).sum();
    }

    /** An entry with no body is its fields as JSON. */
    private Incoming incoming(StreamEntryBinary entry) {
        Map<String, String> fields = new TreeMap<>();
        byte[] body = null;
        for (Map.Entry<byte[], byte[]> field : entry.getFields().entrySet()) {
            String name = new String(field.getKey(), UTF_8);
            if (name.equals(bodyField)) {
                body = field.getValue();
            } else {
                fields.put(name, Incoming.headerText(field.getValue()));
            }
        }
        if (body == null) {
            body = Json.MAPPER.writeValueAsBytes(fields);
        }
        fields.putIfAbsent("entry-id", entry.getID().toString());
        return new Incoming(
                stream, null, fields, body, Instant.ofEpochMilli(entry.getID().getTime()));
    }

    @Override
    public OptionalLong missed() {
        return asking(() -> {
            Optional<RedisGroup.Progress> now = group.progress();
            now.ifPresent(this::findGap);
            return now.isPresent() ? OptionalLong.of(lost.size() + trimmed) : OptionalLong.empty();
        });
    }

    /** Of the entries that the stream has removed, those are missed that the group had not passed and has not just read. */
    private void findGap(RedisGroup.Progress now) {
        if (!hasRead) {
            pending().stream().filter(now::hasRemoved).forEach(lost::add);
        }
        long kept = readSince.stream().filter(id -> !now.hasRemoved(id)).count();
        long before = passed.orElse(now.read().orElse(now.removed()));
        long gap = Math.max(0, now.removed() - before - (readSince.size() - kept));
        trimmed += gap;
        passed = gap > 0 ? OptionalLong.of(now.removed() + kept) : trimmed > 0 ? passed : now.read();
        lastRead = now.lastRead();
        readSince = List.of();
    }

    @Override
    public void acknowledge() {
        unacknowledged.addAll(lost);
        if (!unacknowledged.isEmpty()) {
            redis.xack(stream, group.name(), unacknowledged.toArray(StreamEntryID[]::new));
        }
        if (trimmed > 0) {
            group.countAsRead(lastRead, passed.orElseThrow());
        }
        unacknowledged.clear();
        lost.clear();
        trimmed = 0;
    }

    @Override
    public OptionalLong lag() {
        return asking(group::lag);
    }

    private static <T> T asking(Supplier<T> question) {
        try {
            return question.get();
        } catch (RuntimeException e) {
            throw RedisTransport.explained(e);
        }
    }

    @Override
    public void close() {
        redis.close();
    }
}
