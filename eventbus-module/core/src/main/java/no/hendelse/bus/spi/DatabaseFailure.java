package no.hendelse.bus.spi;

import java.sql.SQLException;

/** A statement or a commit that failed. */
public final class DatabaseFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final String ABORTED = "25P02";

    public DatabaseFailure(Exception cause) {
        super(
                cause instanceof SQLException sql && ABORTED.equals(sql.getSQLState())
                        ? "An SQL statement failed earlier in this transaction, and its exception was swallowed."
                                + " PostgreSQL cannot commit such a transaction"
                        : cause.toString(),
                cause);
    }
}
