package no.hendelse.bus.internal;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which environment each thread works in, by the name of its constant. */
public final class CurrentEnvironment {
    private static final ThreadLocal<@Nullable String> CHOSEN = new ThreadLocal<>();

    private static volatile @Nullable String only;

    private CurrentEnvironment() {}

    /** Until this says that one is alone, nothing falls back to it. */
    public static void configure(List<? extends Enum<?>> environments) {
        only = environments.size() == 1 ? environments.get(0).name() : null;
    }

    public static Optional<String> chosen() {
        return Optional.ofNullable(CHOSEN.get());
    }

    public static String get() {
        return chosen().or(() -> Optional.ofNullable(only))
                .orElseThrow(() -> new IllegalStateException("No environment is set on this thread, and there are two."
                        + " Wrap the work in Environment.LIVE.run(...) or Environment.SANDBOX.run(...)"));
    }

    /** Returns what restores the one before. */
    public static Runnable enter(String environment) {
        String outer = CHOSEN.get();
        CHOSEN.set(environment);
        return () -> CHOSEN.set(outer);
    }
}
