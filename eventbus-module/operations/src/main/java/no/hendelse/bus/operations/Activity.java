package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.spi.Sql;

/** What the bus has done lately. The figures are for the eye: a node stores them every five seconds, and a crash loses the last ones. */
@ApplicationScoped
public class Activity {
    private static final String SLICES = """
            with slices as (
                select date_bin(step, statement_timestamp(), timestamptz 'epoch') - n * step as start, step
                from (select :minutes * interval '1 minute' as step) s, generate_series(0, :count - 1) n
            )
            select start, coalesce(sum(done), 0) as delivered, coalesce(sum(failed), 0) as failed,
                   coalesce(round(sum(latency_ms) / nullif(sum(timed), 0)), 0) as latency, coalesce(max(max_latency_ms), 0) as max_latency
            from slices left join eventbus.activity on minute >= start and minute < start + step and subscriber <> ''
            group by start order by start""";

    private static final String VOLUMES = """
            select topic, sum(done) as n from eventbus.activity
            where subscriber = '' and minute > statement_timestamp() - interval '1 day' group by 1""";

    @Inject
    Databases databases;

    @Inject
    Bus bus;

    /** All nodes' attempts in a few minutes. The latency is from fire to commit, for deliveries that neither failed nor were held. */
    public record Slice(Instant start, long delivered, long failed, long meanLatencyMillis, long maxLatencyMillis) {}

    /** This node's attempts for one subscriber on one topic since it started. */
    public record Total(String topic, String subscriber, long delivered, long failed) {}

    /** The last ones, oldest first. A day is kept. */
    public List<Slice> slices(int count, int minutesEach) {
        return databases.call(database -> database.sql(SLICES)
                .with("count", count)
                .with("minutes", minutesEach)
                .list(row -> new Slice(
                        Sql.instant(row, "start"),
                        row.getLong("delivered"),
                        row.getLong("failed"),
                        row.getLong("latency"),
                        row.getLong("max_latency"))));
    }

    /** How many events each topic has had in the last day. */
    public Map<String, Long> volumes() {
        return databases.call(database -> database.sql(VOLUMES).map("topic", row -> row.getLong("n")));
    }

    /** By subscriber, how many batches have rolled back on this node since it started. */
    public Map<String, Long> failedBatches() {
        return bus.tally(Environment.current()).failedBatches();
    }

    /** From memory, so it answers while the database is away. */
    public List<Total> onThisNode() {
        return bus.tally(Environment.current()).totals().entrySet().stream()
                .filter(line -> !line.getKey().subscriber().isEmpty())
                .map(line -> new Total(
                        line.getKey().topic(),
                        line.getKey().subscriber(),
                        line.getValue().done(),
                        line.getValue().failed()))
                .toList();
    }
}
