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

    /** Sets this thread's cause, and returns what restores the cause before it. */
    public static Runnable enter(Supplier<Cause> cause) {
        Supplier<Cause> outer = HANDLING.get();
        HANDLING.set(cause);
        return () -> HANDLING.set(outer);
    }

    /** Makes every fire on this thread fail, for work in which any of several events could be the cause. */
    public static Runnable refuse(String why) {
        return enter(() -> {
            throw new IllegalStateException(why);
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
