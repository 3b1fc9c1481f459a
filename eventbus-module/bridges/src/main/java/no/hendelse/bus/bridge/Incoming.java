package no.hendelse.bus.bridge;

import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One message as a broker has delivered it. */
public final class Incoming {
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
