package no.hendelse.it.app;

import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.approved;
import static no.hendelse.it.app.ApplicationTestBase.sandbox;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import no.hendelse.bus.support.DataSources;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.support.Checkout;

/** Fills sandbox with the history of an installation, and empties it again. */
final class History {
    /** It has a third of the bookings. */
    static final String LARGE_TENANT = "visitor-01";

    private static final String EMPTY = """
            set session_replication_role = replica;
            do $$ begin
                execute (select 'truncate ' || string_agg(format('%I.%I', schemaname, tablename), ', ') from pg_tables
                         where schemaname in ('booking', 'payments', 'ledger', 'invoicing', 'notifications', 'audit') and tablename <> 'flyway_schema_history');
            end $$;
            truncate platform.idempotency_keys, eventbus.outbox_events, eventbus.outbox_deliveries, eventbus.event_log, eventbus.unrelayed,
                     eventbus.deduplication_keys, eventbus.operator_log, eventbus.runs, eventbus.api_tokens, eventbus.erased_keys cascade""";

    private History() {}

    /** Every day but the last is closed. */
    static void load(int bookings) throws IOException, SQLException {
        empty();
        Providers.pay(approved());
        Providers.sendWebhooks();
        app.sql(Files.readString(Checkout.ROOT.resolve("webapp/src/test/resources/cost/history.sql"))
                .replace("{bookings}", String.valueOf(bookings))
                .replace("{large}", LARGE_TENANT));
        app.sql("analyze");
        close(LocalDate.now(ZoneOffset.UTC).minusDays(2));
        app.services.postgres().runAsSuperuser("sandbox", "vacuum analyze");
        // All of history has gone through the tables of open work at once, which leaves them larger than years of days
        // would.
        app.sql(
                "vacuum full eventbus.runs"
                        + String.join(
                                "",
                                app.sql(
                                        "select ', ' || relid::regclass from pg_stat_user_tables join pg_class c on c.oid = relid where reltuples < 2000 and relpages > 20")));
    }

    static void close(LocalDate day) {
        assertThat(sandbox.post("/api/accounting/close", Map.of("day", day.toString()))
                        .status())
                .isEqualTo(202);
        await().atMost(Duration.ofMinutes(10))
                .until(() -> app.sql(Rows.UNDER_WAY).isEmpty());
    }

    /** The id of the booking with this number, from 1. */
    static String booking(int number) throws SQLException {
        return app.sql("select md5('booking " + number + "')::uuid").get(0);
    }

    /** The id of the event that began the booking with this number. */
    static String firstEventOf(int number) {
        return "evt_sandbox_%032d".formatted(20L * number + 1);
    }

    /** The bus's own work may be in the way of the locks for a moment. */
    static void empty() {
        await().ignoreExceptionsMatching(e -> DataSources.hasState(e, "40P01"))
                .atMost(Duration.ofMinutes(5))
                .until(() -> {
                    app.services.postgres().runAsSuperuser("sandbox", EMPTY);
                    return true;
                });
    }
}
