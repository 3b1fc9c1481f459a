package no.hendelse.it.app;

import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.atOnce;
import static no.hendelse.it.app.ApplicationTestBase.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.support.Json;

/** What each step of a test has cost sandbox's database, by statement. Buffers and calls do not depend on the machine's load. */
final class Costs {
    static final int GROWTH = 3;

    private static final int FEW_BUFFERS = 150;
    private static final int BUFFERS_FOR_A_ROW = 6;

    /** About one for each tenant, since the smaller history may not have them all on a day. */
    private static final int FEW_ROWS = 250;

    private static final String SET_UP = """
            create extension if not exists pg_stat_statements;
            grant execute on function pg_stat_statements_reset to sandbox""";

    /** Without the test's own polling. The claims count as one statement, since timing decides how many deliveries share a batch. */
    private static final String READ = """
            select json_build_array(case when query ~ 'settled_at = statement_timestamp.*pg_backend_pid' then 0 else queryid end,
                                    calls, shared_blks_hit + shared_blks_read, rows, regexp_replace(query, '\\s+', ' ', 'g'))
            from pg_stat_statements
            where dbid = (select oid from pg_database where datname = current_database()) and query !~ 'pg_stat_statements|held_by is null'""";

    /** By step, and then by the statement's id. */
    final Map<String, Map<Long, Cost>> steps = new LinkedHashMap<>();

    private final int bookings;

    record Cost(long calls, long buffers, long rows, String statement) {
        static final Cost NONE = new Cost(1, 0, 0, "");

        long buffersPerCall() {
            return buffers / calls;
        }

        /**
         * PostgreSQL reads a small table whole and a large one by its index, so the buffers that an index needs for the rows are
         * no growth. Nor is the same work in fewer calls, or a poll that is made more often.
         */
        boolean hasGrownFrom(Cost before) {
            return hasGrown(buffers - BUFFERS_FOR_A_ROW * rows, before.buffers, before, FEW_BUFFERS)
                    || hasGrown(rows, before.rows, before, FEW_ROWS);
        }

        private boolean hasGrown(long figure, long earlier, Cost before, int few) {
            return figure > GROWTH * earlier + few && figure / calls > GROWTH * earlier / before.calls + few;
        }

        Cost plus(Cost other) {
            return new Cost(calls + other.calls, buffers + other.buffers, rows + other.rows, statement);
        }

        @Override
        public String toString() {
            return "%d calls of %d buffers and %d rows".formatted(calls, buffersPerCall(), rows / calls);
        }
    }

    Costs(int bookings) {
        this.bookings = bookings;
    }

    /** Restarts the database with the extension that counts. */
    static void begin() throws Exception {
        app.services.postgres().restartWith("shared_preload_libraries=pg_stat_statements");
        app.services.postgres().runAsSuperuser("sandbox", SET_UP);
        Stream.of(app.live, app.sandbox)
                .forEach(client -> eventually(() ->
                        assertThat(atOnce(8, i -> client.get("/api/bus/nodes"))).containsOnly(200)));
    }

    void of(String step, Crowd.Task task) throws Exception {
        app.sql("select pg_stat_statements_reset()");
        Instant began = Instant.now();
        task.run();
        Duration time = Duration.between(began, Instant.now());
        steps.put(
                step,
                app.sql(READ).stream()
                        .map(Json.MAPPER::readTree)
                        .collect(Collectors.toMap(
                                row -> row.get(0).asLong(),
                                row -> new Cost(
                                        row.get(1).asLong(),
                                        row.get(2).asLong(),
                                        row.get(3).asLong(),
                                        row.get(4).asString()),
                                Cost::plus)));
        System.out.printf(
                "Cost at %d bookings: %6d ms %7d buffers %5d statements %s%n",
                bookings, time.toMillis(), sum(step, Cost::buffers), sum(step, Cost::calls), step);
    }

    long sum(String step, ToLongFunction<Cost> figure) {
        return steps.get(step).values().stream().mapToLong(figure).sum();
    }
}
