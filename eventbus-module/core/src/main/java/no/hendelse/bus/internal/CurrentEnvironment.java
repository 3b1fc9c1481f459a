package no.hendelse.bus.internal;

import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Environment;
import org.jspecify.annotations.Nullable;

/** Which environment each thread works in. */
public final class CurrentEnvironment {
    private static final ThreadLocal<@Nullable Environment> CHOSEN = new ThreadLocal<>();
    private static volatile boolean liveIsImplicit;

    private CurrentEnvironment() {}

    /** Until this says that live is alone, nothing falls back to it. */
    public static void configure(List<Environment> environments) {
        liveIsImplicit = environments.equals(List.of(Environment.LIVE));
    }

    public static Optional<Environment> chosen() {
        return Optional.ofNullable(CHOSEN.get());
    }

    public static Environment get() {
        Environment chosen = CHOSEN.get();
        if (chosen != null) {
            return chosen;
        }
        if (liveIsImplicit) {
            return Environment.LIVE;
        }
        throw new IllegalStateException("No environment is set on this thread, and there are two."
                + " Wrap the work in Environment.LIVE.run(...) or Environment.SANDBOX.run(...)");
    }

    public static Environment.Scope enter(Environment environment) {
        Environment outer = CHOSEN.get();
        CHOSEN.set(environment);
        return () -> CHOSEN.set(outer);
    }
}
