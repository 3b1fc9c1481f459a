package no.hendelse.bus.operations;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What was asked for makes no sense. The message names the field and the cause. */
public final class InvalidRequest extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InvalidRequest(String message) {
        super(message);
    }

    public static void requireInOrder(@Nullable Instant since, @Nullable Instant until) {
        if (since != null && until != null && since.isAfter(until)) {
            throw new InvalidRequest("since (" + since + ") is after the end of the period (" + until + ")");
        }
    }
}
