package no.hendelse.bus.spi.stored;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Subscribers that are rows and not classes, such as endpoints. Inject it. All is done in the current environment, and
 * only the first two methods may be called outside {@link #inTransaction}.
 */
public interface StoredSubscribers {
    /** Does the work in the caller's transaction, or else in one of its own. */
    <T> T inTransaction(Supplier<T> work);

    /** The topics that a name or a pattern such as {@code payment.*} stands for, without jobs. */
    List<String> topics(String pattern);

    /** A statement on the bus's database, for the add-on's own tables. */
    Sql sql(String statement);

    /** Makes every node's changes to subscriptions, and its relay, wait until the transaction ends. */
    void lock();

    /** With a tenant, the subscriber gets only that tenant's events. */
    void add(String name, @Nullable String tenantId);

    /** Adds to its topics. */
    void subscribe(String name, List<String> topics);

    /** Pauses it, with a reason for operators. False if it was paused already. */
    boolean disable(String name, String because);

    /** Begins no attempt at any of its deliveries for this long, on any node. A retry or a resume ends that. */
    void rest(String name, Duration length);

    /** Makes the next attempt at its failing deliveries now, and returns at how many. */
    long retry(String name);

    /** Returns how many unsettled deliveries that discards. */
    int remove(String name, String reason);

    /** An id for something that looks like an event and is not stored, such as a test. */
    String newEventId();
}
