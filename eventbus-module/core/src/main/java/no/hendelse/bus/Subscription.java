package no.hendelse.bus;

/** A subscription made at run time. It leaves no queue or delivery behind, even if its node dies. */
public interface Subscription extends AutoCloseable {
    /** Unique, and the subscriber's name in the console. */
    String id();

    /** Unsubscribes, and drops what has not been delivered. */
    @Override
    void close();
}
