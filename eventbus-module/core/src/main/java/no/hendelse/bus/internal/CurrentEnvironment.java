package no.hendelse.bus.internal;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which environment each thread works in, as the name of an {@code Environment} constant. */
public final class CurrentEnvironment {
    private static final ThreadLocal<@Nullable String> CHOSEN = new ThreadLocal<>();

    private static volatile @Nullable String only;

    private CurrentEnvironment() {}

    /** If there is only one environment, makes it the default for threads that choose none. Before this call there is no default. */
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

    /** Sets this thread's environment. Running the result restores the previous environment. */
    public static Runnable enter(String environment) {
        String outer = CHOSEN.get();
        CHOSEN.set(environment);
        return () -> CHOSEN.set(outer);
    }
}
