package no.hendelse.bus.internal.outbox;

import java.util.Optional;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;

/** The event that this thread is handling, which becomes the cause of the events that it fires. */
public final class Cause {
    private static final ThreadLocal<@Nullable Envelope> HANDLING = new ThreadLocal<>();

    private Cause() {}

    /** It stays set through the commit, where JPA callbacks may fire too. */
    public static void set(Envelope handled) {
        HANDLING.set(handled);
    }

    public static void clear() {
        HANDLING.remove();
    }

    static Optional<Envelope> current() {
        return Optional.ofNullable(HANDLING.get());
    }
}
