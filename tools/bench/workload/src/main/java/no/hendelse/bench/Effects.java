package no.hendelse.bench;

import java.sql.SQLException;

/** Where a run's events end, and what checks them there. */
public interface Effects extends AutoCloseable {
    /** How many deliveries each event makes. */
    int perEvent();

    /** How many came after a later one with their key. It throws if one is missing or doubled. */
    long outOfOrder(int events) throws SQLException;

    @Override
    default void close() throws InterruptedException {}
}
