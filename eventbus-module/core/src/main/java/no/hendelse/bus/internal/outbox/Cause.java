package no.hendelse.bus.internal.outbox;

import java.util.List;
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

    private static final ThreadLocal<List<String>> IN_CALL = ThreadLocal.withInitial(List::of);

    /** Notes the ids of the events that a handler on this thread is given, and returns what forgets them. */
    public static Runnable beginCall(List<String> eventIds) {
        List<String> outer = IN_CALL.get();
        IN_CALL.set(eventIds);
        return () -> IN_CALL.set(outer);
    }

    public static List<String> eventsInCall() {
        return IN_CALL.get();
    }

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
