package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;

/** An export of many bookings and a season of many slots, in the node's usual 512 MB heap. It prints its timings. */
@EnabledIfSystemProperty(
        named = "scale.events",
        matches = "\\d+",
        disabledReason = "it takes minutes; run it with -Pscale")
class LargeRequestsIT extends ApplicationTestBase {
    /** Copies a paid booking's rows and events in every module, for another address. The ids in each are changed alike. */
    private static final String COPY = """
            do $$
            declare
                copied text;
                ids text := '(?<=[^0-9a-f])[0-9a-f]{8}(?=(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{24})';
                columns text;
            begin
                foreach copied in array '{booking.bookings,payments.payments,ledger.entries,ledger.lines,notifications.notifications,audit.records,eventbus.outbox_events}'::text[] loop
                    select string_agg(quote_ident(attname), ',') into columns from pg_attribute where attrelid = copied::regclass and attnum > 0 and not attisdropped and attname <> 'seq';
                    execute format($f$
                        insert into %%1$s (%%2$s)
                        with one as materialized (select to_json(t)::text as json from %%1$s t
                                                  where to_json(t)::text ~ ('BOOKING|' || (select id from ledger.entries order by seq limit 1)))
                        select %%2$s from one, generate_series(%1$d, %1$d + %2$d - 1) n,
                             json_populate_record(null::%%1$s, replace(regexp_replace(json, %%3$L, lpad(to_hex(n), 8, '0'), 'g'), 'booker@', '%3$s@')::json)$f$,
                        copied, columns, ids);
                end loop;
            end $$""";

    private static long millis(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1_000_000;
    }

    private static long export(String booking, String name, int bookings) throws SQLException {
        app.sql(COPY.formatted(bookings * 10, bookings, name).replace("BOOKING", booking));
        app.sql("analyze");
        AtomicReference<Client.Reply> export = new AtomicReference<>();
        long millis = millis(() -> {
            String id = sandbox.post("/api/gdpr/exports", Map.of("email", name + "@example.com"))
                    .text("id");
            await().pollInterval(Duration.ofMillis(100))
                    .atMost(Duration.ofMinutes(15))
                    .until(() -> column("/api/gdpr/requests?order=desc&limit=1", "state")
                            .contains("completed"));
            export.set(sandbox.get("/api/gdpr/requests/" + id));
        });
        JsonNode data = export.get().json().required("data");
        assertThat(List.of("bookings", "payments", "ledger"))
                .allMatch(part -> data.required(part).size() == bookings);
        assertThat(data.required("events").size()).isGreaterThanOrEqualTo(5 * bookings);
        System.out.printf(
                "Scale: an export of %d bookings, %d MB, took %d ms%n",
                bookings, export.get().body().length() >> 20, millis);
        return millis;
    }

    @Test
    void anExportOfTenTimesTheBookingsTakesAtMostFifteenTimesAsLong() throws SQLException {
        String booking = approved("provider", "simulator");
        simulate(booking, "captured");
        awaitQuiet();
        export(booking, "warm-up", 1000);

        long few = export(booking, "few", 2000);

        assertThat(export(booking, "many", 20_000)).isLessThan(15 * few);
    }

    @Test
    void aLargeSeasonDoesNotKeepAnotherTenantsBookingWaiting() {
        approved("provider", "simulator");
        Providers.allocateSeason(IntStream.range(0, 5000)
                .mapToObj(i -> Providers.slot("pitch-" + i, "club-" + i % 50 + "@example.com"))
                .toArray(Map<?, ?>[]::new));

        long millis = millis(() -> {
            String id = sandbox.post("/api/bookings", booking("tenantId", "south-town", "provider", "simulator"))
                    .text("id");
            sandbox.post("/api/bookings/" + id + "/approve", "");
            eventually(() -> assertThat(sandbox.get("/api/bookings/" + id).text("paymentState"))
                    .isEqualTo("awaiting"));
        });

        System.out.printf(
                "Scale: beside a season of 5000 slots, another tenant's booking awaited payment after %d ms%n", millis);
        awaitQuiet();
        assertThat(sandbox.get("/api/bookings?order=desc&limit=1000").items()).hasSize(1000);
    }
}
