package no.hendelse.webhooks;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import no.hendelse.bus.text.Typed;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A webhook as it arrived. */
public final class WebhookRequest {
    /** More lenient than for our own commands, since the provider decides what its events look like. */
    private static final JsonMapper READER = JsonMapper.shared();

    private static final Pattern KEY = Pattern.compile("[^\\x00\\p{Cs}]{1,250}");

    private final byte[] body;
    private final Function<String, @Nullable String> headers;

    public WebhookRequest(byte[] body, Function<String, @Nullable String> headers) {
        this.body = body.clone();
        this.headers = headers;
    }

    /** The bytes that were signed. */
    public byte[] body() {
        return body.clone();
    }

    /** The body as JSON, or a missing node if it is none. A signed body is stored all the same. */
    public JsonNode json() {
        return json(body);
    }

    /** The same for a body that was stored. */
    public static JsonNode json(byte[] body) {
        try {
            return READER.readTree(body);
        } catch (JacksonException e) {
            return READER.missingNode();
        }
    }

    /** A text in {@link #json()} that can serve as a key, if there is one at this pointer. */
    public static Optional<String> key(JsonNode json, String pointer) {
        return json.at(pointer).stringValueOpt().map(String::strip).filter(KEY.asMatchPredicate());
    }

    /** A time in {@link #json()}, as ISO 8601 or as seconds since 1970, if there is one at this pointer. */
    public static Optional<Instant> time(JsonNode json, String pointer) {
        JsonNode time = json.at(pointer);
        try {
            return time.isIntegralNumber() && time.canConvertToLong()
                    ? Optional.of(Instant.ofEpochSecond(time.longValue()))
                    : time.stringValueOpt().map(text -> Typed.instant(pointer, text));
        } catch (IllegalArgumentException | DateTimeException unreadable) {
            return Optional.empty();
        }
    }

    /** What copies are known by when the body names no id. */
    public String digest() {
        return HexFormat.of().formatHex(sha256());
    }

    public byte[] sha256() {
        try {
            return MessageDigest.getInstance("SHA-256").digest(body);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.apply(name));
    }
}
