package no.hendelse.webhooks;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A webhook as it arrived. */
public final class WebhookRequest {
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

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.apply(name));
    }
}
