package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.DataSource;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.errors.AttemptFailed;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.support.Migrations;
import no.hendelse.it.engine.Builds.Usual;
import no.hendelse.it.engine.Builds.WithJob;
import no.hendelse.launcher.Services;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Today's engine on the tables of each released format, with work in every state. */
class MigrationTest extends ClusterTest {
    /** The last migration of each format. */
    private static final String FIRST_FORMAT = "1";

    private static final String SECOND_FORMAT = "4";

    private static final String THIRD_FORMAT = "9";

    private static final String WORK = """
            insert into eventbus.subscribers (name, order_per_topic, concurrent, seen_at)
            select name, false, name = 'pool', now() - interval '1 hour' from unnest('{worker,pool,runner}'::text[]) name;
            insert into eventbus.subscriptions
            values ('work.inside', 'worker', 1, '2020-01-01'), ('work.shared', 'pool', 1, '2020-01-01'), ('work.errand', 'runner', 1, '2020-01-01');
            insert into eventbus.outbox_events (id, topic, version, key, correlation_id, payload, job, due_at, position)
            select 'evt_sandbox_' || n, 'work.' || topic, 1, key, 'c', json_build_object('key', key, 'n', n), topic = 'errand',
                   now() + wait::interval, case when n <= 6 then nextval('eventbus.positions') end
            from (values (1, 'inside', 'done', null), (2, 'inside', 'dead', null), (3, 'inside', 'dead', null),
                         (4, 'inside', 'failing', null), (5, 'inside', 'failing', null), (6, 'shared', 'paused', null),
                         (7, 'inside', 'unrelayed', null), (8, 'errand', 'due', '-1 minute'), (9, 'errand', 'later', '1 day'))
                 given (n, topic, key, wait)
            order by n;
            insert into eventbus.outbox_deliveries
                (position, subscriber, event_seq, topic, ordering_key, state, generation, attempts, due_at, unsent, died_at, settled_at, last_error)
            select position, subscriber, seq, topic, key, state, generation, attempts,
                   case when state in ('pending', 'failing') then now() end, state = 'pending',
                   case when state = 'dead' then now() end, case when state = 'delivered' then now() end,
                   case when state in ('dead', 'failing') then 'No' end
            from (values (1, 'worker', 'delivered', 1, 1), (2, 'worker', 'dead', 6, 6), (3, 'worker', 'held', 1, 0),
                         (4, 'worker', 'failing', 1, 1), (5, 'worker', 'pending', 0, 0), (6, 'pool', 'pending', 0, 0))
                 given (position, subscriber, state, generation, attempts)
            join eventbus.outbox_events using (position)""";

    /** The first format has neither. */
    private static final String PAUSE_AND_BACKFILL = """
            update eventbus.subscribers set paused = true where name = 'pool';
            insert into eventbus.runs (kind, description, topics, subscriber, last_position, total)
            values ('backfill', 'All', '{work.inside}', 'worker', 1, 1)""";

    private static final String OLD_FIRE = """
            insert into eventbus.outbox_events (id, topic, version, correlation_id, payload)
            values (gen_random_uuid(), 'work.inside', 1, 'c', '{}')""";

    private static final Operator OPERATOR = new Operator("test", null);

    private final DataSource pool = Stack.POOLS.get("SANDBOX");

    private void goBackTo(String format) {
        dropTables();
        migrateTo(format);
    }

    private void migrateTo(String format) {
        Flyway.configure()
                .dataSource(pool)
                .schemas("eventbus")
                .locations("classpath:hendelse/migration/eventbus")
                .target(format)
                .load()
                .migrate();
    }

    private void dropTables() {
        sql("drop schema if exists eventbus cascade");
    }

    @AfterEach
    void leaveTodaysTables() {
        stopNodes();
        dropTables();
        Migrations.apply(pool, "eventbus");
    }

    @ParameterizedTest
    @ValueSource(strings = {FIRST_FORMAT, SECOND_FORMAT, THIRD_FORMAT})
    void unsettledWorkGoesOnInOrder(String format) {
        boolean second = !format.equals(FIRST_FORMAT);
        goBackTo(second ? SECOND_FORMAT : FIRST_FORMAT);
        sql(WORK);
        if (second) {
            sql(PAUSE_AND_BACKFILL);
        }
        migrateTo(format);

        Node node = node(Mode.POSTGRESQL_ALONE, Usual.class, WithJob.class).start();

        eventually(() -> assertThat(effects("worker"))
                .containsSubsequence("failing:4", "failing:5", "unrelayed:7")
                .hasSize(second ? 4 : 3));
        eventually(() -> assertThat(effects("runner")).containsExactly("due:8"));
        assertThat(sql("select key from eventbus.unrelayed")).containsExactly("later");
        if (second) {
            assertThat(effects("worker")).contains("done:1");
            assertThat(effects("pool")).isEmpty();
            Environment.SANDBOX.run(() -> node.get(Subscribers.class).resume("pool", OPERATOR));
        }
        Environment.SANDBOX.run(() -> node.get(FailedDeliveries.class).replay(FailureFilter.ALL, OPERATOR));
        eventually(() -> assertThat(effects("worker")).endsWith("dead:2", "dead:3"));
        eventually(() -> assertThat(effects("pool")).containsExactly("paused:6"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatAnEarlierBuildsRetentionHasRemovedIsNoticed(boolean removed) {
        goBackTo(SECOND_FORMAT);
        sql(WORK);
        sql("delete from eventbus.outbox_events where position = 1 and " + removed);

        Migrations.apply(pool, "eventbus");

        assertThat(sql("select topic from eventbus.trimmed_topics")).isEqualTo(removed ? List.of("*") : List.of());
    }

    @Test
    void withMigrationsOffTheBusRefusesAnOlderSchemaAndRunsOnOneThatADbaHasApplied() throws IOException {
        List<Path> files;
        try (Stream<Path> folder = Files.list(Path.of("../core/src/main/resources/hendelse/migration/eventbus"))) {
            files = folder.filter(file -> file.toString().endsWith(".sql"))
                    .sorted(Comparator.comparing(file ->
                            Integer.valueOf(file.getFileName().toString().replaceAll("^V|__.*", ""))))
                    .toList();
        }
        Migrations.apply(Stack.POOLS.get("LIVE"), "eventbus");
        dropTables();
        sql("create schema eventbus");
        for (Path file : files.subList(0, files.size() - 1)) {
            sql("begin;" + Files.readString(file) + "commit");
        }
        System.setProperty("hendelse.migrations", " Off");
        try {
            assertThatThrownBy(() -> node(Mode.POSTGRESQL_ALONE).start())
                    .hasMessageContaining(
                            "HENDELSE_MIGRATIONS is off, and the schema eventbus is not at version " + files.size());
            sql(Files.readString(files.get(files.size() - 1)));

            node(Mode.POSTGRESQL_ALONE, Usual.class).start().fire(new Builds.Common.Inside("a", 1));
        } finally {
            System.clearProperty("hendelse.migrations");
        }

        eventually(() -> assertThat(effects("worker")).containsExactly("a:1"));
        assertThat(
                        sql(
                                "select eventbus.schema_version() || ' ' || (to_regclass('eventbus.flyway_schema_history') is null)"))
                .containsExactly(files.size() + " true");
    }

    @Test
    void theMigrationRefusesWhileAnOlderNodeRunsAndThatBuildCannotFireAfterwards() throws InterruptedException {
        goBackTo(SECOND_FORMAT);
        sql("insert into eventbus.nodes values ('old', 'old', true, now() - interval '7 seconds')");
        ScheduledExecutorService oldNode = Executors.newSingleThreadScheduledExecutor();
        try {
            // Its next heartbeat comes while the migration waits for one.
            Future<?> unused = oldNode.scheduleWithFixedDelay(
                    () -> sql("update eventbus.nodes set seen_at = now() - interval '7 seconds'"),
                    0,
                    50,
                    TimeUnit.MILLISECONDS);

            assertThatThrownBy(() -> Migrations.apply(pool, "eventbus"))
                    .hasMessageContaining("A node of an earlier build still runs on this database");
            sql(OLD_FIRE);
        } finally {
            oldNode.shutdown();
        }
        // A heartbeat that is still on its way would count as that of a running node.
        assertThat(oldNode.awaitTermination(1, TimeUnit.MINUTES)).isTrue();

        Migrations.apply(pool, "eventbus");

        assertThat(sql("select topic from eventbus.unrelayed")).containsExactly("work.inside");
        assertThatThrownBy(() -> sql(OLD_FIRE)).hasMessageContaining("is_job");
    }

    @ParameterizedTest
    @ValueSource(strings = {"read committed", "repeatable read"})
    void aNodeOfTheThirdFormatKeepsTheMigrationFromRunning(String isolation) throws IOException {
        goBackTo("10");
        sql("insert into eventbus.nodes (id, name, seen_at) values ('old', 'old', now())");
        String migration =
                Files.readString(Path.of("../core/src/main/resources/hendelse/migration/eventbus/V11__one_runner.sql"));

        CompletableFuture<?> migrated = CompletableFuture.runAsync(
                () -> AttemptFailed.unchecked(() -> {
                    try (Connection dba = Services.connect("SANDBOX", Stack.SETTINGS);
                            Statement statement = dba.createStatement()) {
                        return statement.execute("begin isolation level " + isolation + ";" + migration + "commit");
                    }
                }),
                task -> new Thread(task).start());
        eventually(() -> assertThat(sql("select 1 from pg_stat_activity where wait_event = 'PgSleep'"))
                .isNotEmpty());
        sql("update eventbus.nodes set seen_at = now()");

        assertThatThrownBy(migrated::join)
                .hasStackTraceContaining(
                        isolation.startsWith("read") ? "earlier build still runs" : "could not serialize");
    }

    @Test
    @EnabledIfSystemProperty(named = "migration.events", matches = "\\d+", disabledReason = "it is a measurement")
    void aLargeDatabaseKeepsEveryPosition() {
        int events = Integer.getInteger("migration.events");
        goBackTo(SECOND_FORMAT);
        sql("""
                insert into eventbus.outbox_events (id, topic, version, key, correlation_id, payload, position)
                select 'evt_sandbox_' || n, 'work.inside', 1, n %% 1000, 'evt_sandbox_' || n, repeat('x', 300), n
                from generate_series(1, %d) n;
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, state, generation, attempts, settled_at)
                select position, name, seq, topic, key, 'delivered', 1, 1, now() from eventbus.outbox_events, unnest('{a,b,c}'::text[]) name""".formatted(events));
        sql("vacuum analyze");
        Instant began = Instant.now();

        Migrations.apply(pool, "eventbus");

        System.out.printf("%d events were migrated in %s%n", events, Duration.between(began, Instant.now()));
        assertThat(sql("select count(*) from eventbus.event_log where position = event_seq"))
                .containsExactly(String.valueOf(events));
    }
}
