package no.hendelse.bus.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One message as a broker has delivered it. */
public final class Incoming {
    /** No text in UTF-8 begins with one of these bytes. */
    private static final Set<Integer> AMQP_SHORT_TEXTS = Set.of(0xa1, 0xa3);

    private static final Set<Integer> AMQP_LONG_TEXTS = Set.of(0xb1, 0xb3);
    private static final int AMQP_TIMESTAMP = 0x83;

    private final String address;
    private final @Nullable String key;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final byte[] body;
    private final @Nullable Instant time;

    /** One whose broker tells no time. */
    public Incoming(String address, @Nullable String key, Map<String, String> headers, byte[] body) {
        this(address, key, headers, body, null);
    }

    /** A tombstone has an empty body. */
    public Incoming(
            String address, @Nullable String key, Map<String, String> headers, byte[] body, @Nullable Instant time) {
        this.time = time;
        this.address = address;
        this.key = key;
        this.headers.putAll(headers);
        this.body = body;
    }

    /** A header's bytes as text. Event Hubs leaves AMQP's type and length in front of a value, and those are left out. */
    public static String headerText(byte[] bytes) {
        ByteBuffer value = ByteBuffer.wrap(bytes);
        int type = bytes.length < 2 ? 0 : Byte.toUnsignedInt(bytes[0]);
        if (type == AMQP_TIMESTAMP && bytes.length == 1 + Long.BYTES) {
            return Instant.ofEpochMilli(value.getLong(1)).toString();
        }
        boolean isShort = AMQP_SHORT_TEXTS.contains(type) && Byte.toUnsignedInt(bytes[1]) == bytes.length - 2;
        boolean isLong = AMQP_LONG_TEXTS.contains(type) && bytes.length > 4 && value.getInt(1) == bytes.length - 5;
        return UTF_8.decode(value.position(isShort ? 2 : isLong ? 5 : 0)).toString();
    }

    /** Its Kafka topic, routing key, subject, stream or queue. */
    public String address() {
        return address;
    }

    /** Its Kafka record's key, or its JMS group. */
    public @Nullable String key() {
        return key;
    }

    /** Whatever the letter case of the name. */
    public @Nullable String header(String name) {
        return headers.get(name);
    }

    public Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    /** When it was sent or reached the broker, if the broker tells. */
    public @Nullable Instant time() {
        return time;
    }

    public byte[] body() {
        return body;
    }
}
