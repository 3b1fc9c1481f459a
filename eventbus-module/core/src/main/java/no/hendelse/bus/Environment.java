package no.hendelse.bus;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import no.hendelse.bus.internal.CurrentEnvironment;

/**
 * Live or sandbox, each with its own database and broker addresses. A host with one database can ignore this type.
 * With two, every request must choose one, and handlers run in the environment that their event came from.
 */
public enum Environment {
    LIVE,
    SANDBOX;

    private final String id = name().toLowerCase(Locale.ROOT);

    /**
     * The environment that this thread works in.
     *
     * @throws IllegalStateException if there are two and none was chosen
     */
    public static Environment current() {
        return valueOf(CurrentEnvironment.get());
    }

    /** Reads {@code live} or {@code sandbox}, whatever the letter case and the spaces around it. */
    public static Optional<Environment> parse(String text) {
        return Stream.of(values())
                .filter(environment -> environment.name().equalsIgnoreCase(text.strip()))
                .findFirst();
    }

    /** Makes this the thread's environment until the scope is closed. Enter it before a transaction begins. */
    public Scope enter() {
        return CurrentEnvironment.enter(name())::run;
    }

    /** Does the work in this environment. */
    public void run(Runnable work) {
        try (Scope ignored = enter()) {
            work.run();
        }
    }

    /** Does the work in this environment and returns its result. */
    public <T> T call(Supplier<T> work) {
        try (Scope ignored = enter()) {
            return work.get();
        }
    }

    /** {@code live} or {@code sandbox}. */
    public String id() {
        return id;
    }

    /** Closing it restores the environment that the thread had before. */
    public interface Scope extends AutoCloseable {
        @Override
        void close();
    }
}
