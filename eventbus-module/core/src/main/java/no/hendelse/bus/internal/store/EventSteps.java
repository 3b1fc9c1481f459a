package no.hendelse.bus.internal.store;

import java.util.function.Consumer;
import java.util.stream.LongStream;
import no.hendelse.bus.spi.Sql;

/** For work that must read every stored event. It goes in steps, so that no number of events brings a statement to its timeout. */
public final class EventSteps {
    public static final int STEP = 50_000;

    private static final String ENDS =
            "select coalesce(min(seq), 1) as first, coalesce(max(seq), 0) as last from eventbus.outbox_events";

    private EventSteps() {}

    /** Binds {@code :after} and {@code :last} to each range of {@code seq} in turn, and has the work run the statement. */
    public static void forEach(Database database, Sql statement, Consumer<Sql> work) {
        LongStream firsts = database.sql(ENDS)
                .first(row -> {
                    long last = row.getLong("last");
                    return LongStream.iterate(row.getLong("first"), seq -> seq <= last, seq -> seq + STEP);
                })
                .orElseThrow();
        firsts.forEach(first -> work.accept(statement.with("after", first - 1).with("last", first - 1 + STEP)));
    }
}
