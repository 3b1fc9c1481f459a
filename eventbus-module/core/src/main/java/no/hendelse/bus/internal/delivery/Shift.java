package no.hendelse.bus.internal.delivery;

/** The worker that an attempt runs on. */
public interface Shift {
    /** False once it should take no more work. */
    boolean isRunning();

    /** Leaves the subscription for a moment after this message, so that the broker gives its share to another node. */
    void stepAside();

    /** Gives its place to a new thread, which begins with the clean-up. For a handler that an interrupt did not end. */
    void handOver(Runnable cleanUp);
}
