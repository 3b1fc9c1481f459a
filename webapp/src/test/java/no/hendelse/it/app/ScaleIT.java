package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import no.hendelse.it.bus.fixture.Producer;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Heap;
import no.hendelse.launcher.Services;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The console and a replay of everything, over a million events of which every tenth is a dead letter. It prints its timings. */
@EnabledIfSystemProperty(
        named = "scale.events",
        matches = "\\d+",
        disabledReason = "it takes minutes; run it with -Pscale")
class ScaleIT extends ApplicationTestBase {
    /** A month of logins on 100,000 keys, and of 120 other topics. The dead letters are logins with 20 causes. */
    private static final String LOAD = """
            insert into eventbus.outbox_events (id, topic, version, key, tenant_id, correlation_id, created_at, payload, refs, is_job)
            select id, case when n %% 10 = 0 then 'user.signed_in' else 'other.topic_' || n %% 133 end, 1, 'user-' || n / 10, 'tenant-' || n %% 50, id,
                   now() - interval '30 days' * (1 - n::float / %1$d), format('{"userId":"user-%%s","pad":"%%s"}', n / 10, repeat('x', 260)),
                   array['ref-' || n], false
            from generate_series(1, %1$d) n, lateral (select 'evt_sandbox_' || lpad(n::text, 32, '0') as id) named;
            insert into eventbus.event_log select nextval('eventbus.positions'), seq from eventbus.outbox_events;
            insert into eventbus.subscriptions select distinct topic, 'audit', 1, now() + interval '1 day' from eventbus.outbox_events on conflict do nothing;
            insert into eventbus.outbox_deliveries
                (position, subscriber, event_seq, topic, ordering_key, state, generation, attempts, alarmed, last_error, cause, died_at, settled_at, since)
            select position, 'audit', seq, topic, key, case when dead then 'dead' else 'delivered' end, 1, 1, dead, error,
                   eventbus.cause_of('audit', error), case when dead then created_at end, case when not dead then created_at end, created_at
            from eventbus.event_log join eventbus.outbox_events on seq = event_seq, lateral (select topic = 'user.signed_in' as dead) kind,
                 lateral (select case when dead then 'Cause ' || chr(65 + (seq / 10 %% 20)::int) || ' for ' || key end as error) failure;
            select nextval('eventbus.positions')""";

    private static final String CONSOLE = "/platform/event-bus";

    private final int events = Integer.getInteger("scale.events");

    @Test
    void everyPageAnswersAndAReplayOfEverythingShowsProgressStarvesNothingAndKeepsMemoryFlat() throws Exception {
        app.sql(LOAD.formatted(events));
        app.sql("vacuum analyze");
        Browser browser = app.browser();
        Document overview = browser.logIn(CONSOLE + "?env=sandbox", app.settings.require("ADMIN_PASSWORD"));
        assertThat(overview.expectFirst("#dead").text().replace(",", "")).isEqualTo(String.valueOf(events / 10));
        String event =
                column("/api/bus/deliveries?state=dead&limit=1", "eventId").get(0);
        for (String page : List.of(
                "",
                "/dead-letters",
                "/dead-letters?since=7d&topic=user.signed_in",
                "/events",
                "/events?q=user-777",
                "/events?q=tenant-7",
                "/events?q=ref-777",
                "/events?q=nothing",
                "/events?topic=other.topic_7&until=20d",
                "/events?since=10d&until=9d",
                "/event?id=" + event,
                "/deliveries",
                "/deliveries?state=dead",
                "/deliveries?state=held",
                "/deliveries?subscriber=ledger",
                "/deliveries?topic=booking.created",
                "/subscribers",
                "/jobs",
                "/backfills",
                "/catalog",
                "/log",
                "/tokens",
                "/confirm?do=replay&all=true",
                "/confirm?do=backfill&subscriber=audit")) {
            String path = CONSOLE + page + (page.contains("?") ? "&" : "?") + "env=sandbox";
            time(
                    path,
                    () -> assertThat(browser.open(path).expectFirst("#live").select("#problem"))
                            .as(path)
                            .isEmpty());
        }
        time(
                "/api/bus/topics",
                () -> assertThat(sandbox.get("/api/bus/topics?limit=1000").items())
                        .hasSizeGreaterThan(120));

        try (Connection snapshot = Services.connect("SANDBOX", app.settings);
                Statement sql = snapshot.createStatement()) {
            sql.execute("begin isolation level repeatable read; select count(*) from eventbus.subscribers");
            replayAll(browser);
        }
        assertThat(app.sql("select count(*) from audit.records where topic = 'user.signed_in'"))
                .containsExactly(String.valueOf(events / 10));
    }

    private void replayAll(Browser browser) throws Exception {
        Instant began = Instant.now();
        assertThat(sandbox.post(CONSOLE + "/replay", Map.of("all", true)).text("replayed"))
                .isEqualTo(String.valueOf(events / 10));
        List<Long> heap = new ArrayList<>();
        for (int fifth = 1; fifth < 5; fifth++) {
            awaitDone(events / 50 * fifth);
            assertThat(browser.open(CONSOLE + "/dead-letters?env=sandbox")
                            .expectFirst("progress")
                            .attr("value"))
                    .asInt()
                    .isBetween(events / 50 * fifth, events / 10 - 1);
            int before = done();
            time("a new event during the replay", () -> {
                String id = sandbox.post("/api/bookings", booking()).text("id");
                eventually(() -> assertThat(column("/api/audit?bookingId=" + id, "topic"))
                        .isNotEmpty());
            });
            assertThat(done() - before)
                    .as("replayed while six new events waited")
                    .isLessThan(events / 100);
            heap.add(Heap.liveMegabytes(Path.of(app.settings.require("HOME"))));
        }
        awaitDone(events / 10);
        System.out.printf(
                "Scale: replayed in %d s. Live heap in MB: %s%n",
                Duration.between(began, Instant.now()).toSeconds(), heap);
        assertThat(Collections.max(heap) - heap.get(0)).isLessThan(30);
    }

    private static void awaitDone(int count) {
        await().pollInterval(Duration.ofSeconds(1))
                .atMost(Duration.ofMinutes(20))
                .until(() -> done() >= count);
    }

    private static int done() {
        return Integer.parseInt(column("/api/bus/replays", "done").get(0));
    }

    /** The first call compiles the page, so it is shown apart from the median of the next five. */
    private static void time(String what, Producer.Work call) throws Exception {
        List<Long> millis = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            long began = System.nanoTime();
            call.run();
            millis.add((System.nanoTime() - began) / 1_000_000);
        }
        System.out.printf(
                "Scale: %4d ms (first %4d) %s%n",
                millis.stream().skip(1).sorted().toList().get(2), millis.get(0), what);
    }
}
