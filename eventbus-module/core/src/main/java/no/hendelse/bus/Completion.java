package no.hendelse.bus;

/**
 * What an external handler stores or fires after its call. It runs in the transaction that settles the delivery, so
 * it takes effect once even if the call was made twice.
 */
@FunctionalInterface
public interface Completion {
    /** Stores the call's result. Whatever it throws fails the attempt. */
    void run() throws Exception;
}
