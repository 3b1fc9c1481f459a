package no.hendelse.bus.internal.outbox;

import java.util.Optional;
import java.util.function.Supplier;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;

/**
 * The event that this thread is handling, which becomes the cause of the events that it fires.
 *
 * @param context its context as it is stored, which they inherit
 */
public record Cause(Envelope envelope, @Nullable String context) {
    private static final ThreadLocal<@Nullable Supplier<Cause>> HANDLING = new ThreadLocal<>();

    /** It stays set through the commit, where JPA callbacks may fire too. */
    public static void set(Envelope handled, @Nullable String context) {
        HANDLING.set(() -> new Cause(handled, context));
    }

    /** For a batch's commit. A fire there could be any delivery's, so it fails the batch, and they run singly. */
    public static void setAmbiguous() {
        HANDLING.set(() -> {
            throw new IllegalStateException("An event was fired while a batch committed");
        });
    }

    public static boolean isSet() {
        return HANDLING.get() != null;
    }

    public static void clear() {
        HANDLING.set(null);
    }

    public static Optional<Cause> current() {
        return Optional.ofNullable(HANDLING.get()).map(Supplier::get);
    }
}
