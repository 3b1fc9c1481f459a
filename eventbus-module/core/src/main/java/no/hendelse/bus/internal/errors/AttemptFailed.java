package no.hendelse.bus.internal.errors;

import java.util.concurrent.Callable;

/** Carries a handler's checked exception out of its transaction. */
public final class AttemptFailed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public AttemptFailed(Throwable cause) {
        super(null, cause);
    }

    public static <T> T unchecked(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new AttemptFailed(e);
        }
    }
}
