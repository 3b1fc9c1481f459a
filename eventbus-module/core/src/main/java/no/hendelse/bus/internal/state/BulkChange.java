package no.hendelse.bus.internal.state;

import java.util.List;
import java.util.function.Consumer;
import no.hendelse.bus.spi.Sql;

/** Changes any number of deliveries in the caller's transaction, in steps that each stay far below the statement timeout. */
final class BulkChange {
    private static final int STEP = 5000;

    /** The generation is checked again under the row's lock, so a delivery that has moved on meanwhile is left alone. */
    private static final String STATEMENT = """
            with next as (
                select position, subscriber, generation from %s
                where (position, subscriber) > (:after_position, :after_subscriber)
                order by position, subscriber limit :limit
            ), changed as (
                update eventbus.outbox_deliveries set %s
                where (position, subscriber) in (
                    select position, subscriber from eventbus.outbox_deliveries
                    where (position, subscriber, generation) in (select * from next)
                    order by position, subscriber for no key update %s)
                returning position, event_seq
            )
            select array(select event_seq from changed order by position) as changed, count(*) over () as found, position, subscriber
            from next order by position desc, subscriber desc limit 1""";

    private record Step(List<Long> changed, long found, long position, String subscriber) {}

    private BulkChange() {}

    /** The statement that makes these assignments in each row of a table of deliveries. */
    static String of(String deliveries, String assignments) {
        return STATEMENT.formatted(deliveries, assignments, "");
    }

    /** The same, but it passes over a row that is locked, as one is while its handler runs. */
    static String ofUnlocked(String deliveries, String assignments) {
        return STATEMENT.formatted(deliveries, assignments, "skip locked");
    }

    /**
     * Runs such a statement to its end, and returns how many deliveries it has changed.
     *
     * @param afterStep gets the events of the deliveries that each step has changed
     */
    static long run(Sql statement, Consumer<List<Long>> afterStep) {
        long changed = 0;
        Step step = new Step(List.of(), 0, 0, "");
        do {
            step = statement
                    .with("after_position", step.position())
                    .with("after_subscriber", step.subscriber())
                    .with("limit", STEP)
                    .first(row -> new Step(
                            List.of((Long[]) row.getArray("changed").getArray()),
                            row.getLong("found"),
                            row.getLong("position"),
                            row.getString("subscriber")))
                    .orElse(new Step(List.of(), 0, 0, ""));
            changed += step.changed().size();
            afterStep.accept(step.changed());
        } while (step.found() == STEP);
        return changed;
    }
}
