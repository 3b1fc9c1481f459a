package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Receiver;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

/** What the pages say of the trouble that there is, and how an operator finds it. */
class FindingIT extends ConsoleTestBase {
    @Test
    void aRunningReplayShowsWhatItHasQueuedAndAStoppedOneWhatItHandedOver() throws Exception {
        BrokenLedger.paid("a");
        app.sql(Rows.relayed(
                "id, topic, version, key, payload",
                "select id || n, topic, version, key || n, payload from eventbus.outbox_events, generate_series(2, 440) n where topic = 'payment.captured'",
                """
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, generation, state, died_at, alarmed, last_error, cause)
                select c.position, d.subscriber, c.seq, c.topic, c.key, 1, d.state, d.died_at, true, d.last_error, d.cause
                from relayed c, eventbus.outbox_deliveries d where d.state = 'dead';
                update eventbus.outbox_deliveries set since = since - interval '3 days' where state = 'dead'"""));
        sandbox.post("/api/bus/subscribers/ledger/pause", "");

        browser.confirm(browser.follow(open("dead-letters", ""), ".group .replay"), "");
        eventually(() -> assertThat(column("/api/bus/causes", "count")).containsExactly("240"));

        Document running = open("dead-letters", "");
        assertThat(running.expectFirst(".group").text()).contains("240 queued in a replay");
        assertThat(running.select(".group .button, [name=pick]")).isEmpty();
        assertThat(running.expectFirst(".run small").text())
                .startsWith("0 of 440 succeeded · 200 on the way · 240 queued");
        assertThat(open("", "").select(".troubles").text()).doesNotContain("dead letter");
        assertThat(column("/api/bus/causes", "queued")).containsExactly("240");
        assertThat(sandbox.post("/platform/event-bus/replay", Map.of("all", true))
                        .text("replayed"))
                .isEqualTo("0");
        assertThat(sandbox.get("/metrics").body())
                .containsPattern("hendelse_lag_seconds\\{[^}]*\"ledger\",topic=\"payment.captured\"} \\d\\d?\\.0");

        Document stopped = browser.confirm(browser.follow(running, ".run .button"), "");

        assertThat(stopped.expectFirst(".run").text())
                .contains("stopped", "0 of 440 succeeded · 200 on the way · 240 not handed over");
        assertThat(stopped.select(".group .button").eachText()).containsExactly("Replay", "Discard");
        assertThat(column("/api/bus/log?operator=admin", "summary"))
                .satisfiesExactly(
                        entry -> assertThat(entry).startsWith("Started a replay of 440 dead letters for ledger"),
                        entry -> assertThat(entry)
                                .matches("Stopped replay \\d+ for ledger after handing over 200 of 440"));
        assertThat(browser.follow(open("log", "&action=cancel"), ".about a")
                        .select(".run")
                        .text())
                .contains("Replay of 440", "stopped");
        app.sql("delete from eventbus.outbox_events");
    }

    @Test
    void aBackfillSaysWhatItSkipped() throws Exception {
        Stream.of("a", "b", "north-town").forEach(BrokenLedger::paid);

        backfill("ledger", "payment.captured");

        assertThat(open("backfills", "").expectFirst(".run small").text()).startsWith("1 of 3 succeeded · 2 skipped");
        assertThat(sandbox.get("/api/bus/backfills").body())
                .contains("\"total\":3,\"done\":1,\"underway\":0,\"skipped\":2,\"remaining\":0");
    }

    @Test
    void theOverviewNamesEachSubscriberInTroubleAndSinceWhen() throws Exception {
        BrokenLedger.paid("a");
        String endpoint = situations.failingEndpoint("club");
        sandbox.post("/api/bus/subscribers/ledger/pause", "");
        app.sql("""
                update eventbus.outbox_deliveries set died_at = died_at - interval '5 hours' where state = 'dead';
                update eventbus.outbox_deliveries set changed_at = changed_at - interval '7 minutes' where state = 'failing'""");

        assertThat(open("", "").select(".troubles li").eachText())
                .satisfiesExactly(
                        line -> assertThat(line).matches("ledger has 1 dead letter. Since .* UTC, 5 h ago See why"),
                        line -> assertThat(line).matches("ledger is paused.* Since .* UTC, \\d+ s ago .*"),
                        line -> assertThat(line)
                                .matches(endpoint + " has 1 failing delivery.* Since .* UTC, 7 min ago See why"));
    }

    @Test
    void theLogIsSearchedInAnyLetterCaseAndFiltered() throws Exception {
        browser.confirm(browser.follow(open("subscribers", ""), "#pause-ledger"), "Åse ringte: 100% feil");
        sandbox.post("/api/bus/subscribers/ledger/resume", Map.of("reason", "Mended"));
        Function<String, List<String>> found = query -> column("/api/bus/log?" + query, "summary");

        assertThat(Stream.of(
                                "q=%C3%A5se",
                                "q=+FEIL++paused",
                                "q=%25",
                                "operator=Admin",
                                "action=+Pause",
                                "q=ledger&operator=admin&since=1h")
                        .map(found))
                .containsOnly(List.of("Paused ledger"));
        assertThat(Stream.of("q=_", "until=1h", "operator=adm", "q=mended&action=pause")
                        .map(found))
                .containsOnly(List.of());
        assertProblem(sandbox.get("/api/bus/log?action=paus"), 400, "action must be one of");
        Document page = browser.press(open("log", "").expectFirst(".filters button"), Map.of("q", "mended"));
        assertThat(page.select("#log tbody tr")).singleElement().satisfies(row -> {
            assertThat(row.text()).contains("Resumed ledger");
            assertThat(row.expectFirst(".about a").attr("href")).endsWith("subscribers?env=sandbox#subscriber-ledger");
        });
    }

    @Test
    void aPaymentsIdFindsItsDeadWebhookAndItsJobs() {
        String booking = approved();
        approved();
        stripeSends(StripeStandIn.event(
                "payment_intent.succeeded", false, Map.of("id", "pi_" + booking, "currency", "usd")));

        assertThat(column("/api/bus/events?q=" + payment(booking).required("id").asString(), "topic"))
                .containsOnlyOnce(
                        "payment.created",
                        "stripe.intent.create",
                        "payment.intent.created",
                        "stripe.intent.check",
                        "webhook.stripe.received");
    }

    @Test
    void jobsHasRecurringTopicsFirstAndEachJobsKeyAndLosesACancelledErasure() throws Exception {
        String booking = approved();
        String erasure = sandbox.post("/api/gdpr/erasures", Map.of("email", "staying@example.org"))
                .text("id");
        awaitQuiet();
        Document before = open("jobs", "");

        sandbox.post("/api/gdpr/requests/" + erasure + "/cancel", "");
        awaitQuiet();

        assertThat(before.select("h2").first().text()).isEqualTo("Recurring topics");
        assertThat(before.select(".jobs").eachText())
                .satisfiesExactly(
                        group ->
                                assertThat(group).startsWith("audit.gdpr.begin").contains("Scheduled 1", erasure),
                        group -> assertThat(group)
                                .startsWith("stripe.intent.check")
                                .contains(booking));
        assertThat(open("jobs", "").text()).contains(booking).doesNotContain(erasure);
        assertThat(column("/api/bus/jobs", "topic")).containsExactly("stripe.intent.check");
    }

    @Test
    void aBackfillIsOfferedOnlyWhereThereIsHistoryAndAFilterKeepsItsCause() throws Exception {
        BrokenLedger.paid("a");
        BrokenLedger.paid("b");
        Document oneCause = browser.follow(open("dead-letters", ""), ".group .size");

        assertThat(browser.press(oneCause.expectFirst(".filters button"), Map.of("since", "1h"))
                        .select("#letters tbody tr"))
                .hasSize(1);
        assertThat(open("backfills", "").select("[name=subscriber] option").eachText())
                .contains("ledger")
                .doesNotContain("stripe", "gdpr");
        assertThat(open("subscribers", "")
                        .select("a[href*=backfills][href*=subscriber]")
                        .eachAttr("href"))
                .anyMatch(link -> link.endsWith("=ledger"))
                .noneMatch(link -> link.endsWith("=stripe"));
    }

    @Test
    void aRefusalUsesThePagesWords() throws Exception {
        Map<String, String> refusals = Map.of(
                address("dead-letters", "&since=yesterday"), "Died since must be an age",
                address("events", "&until=soon"), "Fired before must be an age",
                address("events", "&since=1h&until=2h"), "Fired since (",
                address("log", "&cursor=x"), "This link is incomplete or damaged.",
                address("confirm", ""), "This link is incomplete or damaged.",
                address("confirm", "&do=backfill"), "Subscriber is missing.",
                address("event", ""), "This link is incomplete or damaged.");

        assertThat(refusals)
                .allSatisfy((address, words) -> assertThat(
                                browser.open(address).expectFirst("#problem").text())
                        .startsWith(words)
                        .doesNotContain("until", "/api"));
    }

    @Test
    void a403OrA404IsAPageThatLeadsBackToSandbox() throws Exception {
        app.openId.signsIn("viewer", "hendelse-viewer");
        Browser viewer = app.browser();
        viewer.follow(viewer.open(address("", "")), "#sso");

        assertThat(Map.of(
                        address("tokens", ""),
                        403,
                        address("confirm", "&do=pause"),
                        403,
                        address("nothing", ""),
                        404,
                        address("nothing.xhtml", ""),
                        404))
                .allSatisfy((address, status) -> {
                    Document page = viewer.open(address);
                    assertThat(page.connection().response().statusCode()).isEqualTo(status);
                    assertThat(page.expectFirst("#problem").text())
                            .contains(status == 403 ? "Only an operator" : "no such page");
                    assertThat(page.expectFirst("a").attr("href")).isEqualTo(address("", ""));
                });
        assertProblem(sandbox.get("/api/nothing"), 404, "Not Found");
    }

    @Test
    void aDeliverysPageSaysWhoReplayedRetriedOrDiscardedItAlsoInBulk() throws Exception {
        BrokenLedger.paid("a");
        String second = Situations.captureOf(BrokenLedger.paid("b"));
        String endpoint = situations.failingEndpoint("club");
        act("&do=replay&all=true");
        eventually(() ->
                assertThat(column("/api/bus/deliveries?state=dead", "attempts")).containsExactly("12", "12"));
        sandbox.post("/platform/event-bus/discard", Map.of("all", true, "reason", "booked by hand"));
        act("&do=retry&all=true");

        Document page = open("event", "&id=" + second);

        assertThat(page.select(".delivery.discarded .interventions li").eachText())
                .satisfiesExactly(
                        line -> assertThat(line).matches("Replayed by admin .*as agreed.*"),
                        line -> assertThat(line).matches("Discarded by \\S+.*booked by hand.*"));
        assertThat(browser.follow(page, ".interventions li:last-child a")
                        .select("#log tbody tr")
                        .eachText())
                .singleElement()
                .asString()
                .contains("Discarded 2 dead letters");
        String failing =
                column("/api/bus/deliveries?subscriber=" + endpoint, "eventId").get(0);
        assertThat(open("event", "&id=" + failing).select(".interventions li").text())
                .startsWith("Retried by admin");
    }

    @Test
    void theLogsSearchTakesAnOperatorAndANumberWithOrWithoutItsCommas() throws Exception {
        app.sql(
                "insert into eventbus.operator_log (operator, action, summary) values ('Åse', 'discard', 'Discarded 1,461 dead letters')");

        assertThat(List.of("åse", "1461", "1,461", "ÅSE 1461 dead"))
                .allSatisfy(words -> assertThat(open("log", "&q=" + URLEncoder.encode(words, UTF_8))
                                .select("#log tbody tr"))
                        .as(words)
                        .hasSize(1));
    }

    @Test
    void aPayoutsIdFindsItsWarningAndItsBookings() throws Exception {
        String earlier = BrokenLedger.paid("north-town");
        History.close(LocalDate.of(2019, 1, 1));
        String booking = BrokenLedger.paid("north-town");
        String payout = app.sql("insert into ledger.payouts (id, tenant_id, amount, currency, created_at)"
                        + " values (gen_random_uuid(), 'north-town', 2000, 'USD', clock_timestamp()) returning id")
                .get(0);
        cancel(booking);
        awaitQuiet();

        Document found = open("events", "&q=" + payout.toUpperCase(Locale.ROOT));

        assertThat(found.select(".troubles .warning").text()).contains(payout, "is uncovered", "Withdraw");
        assertThat(found.select(".finding").text())
                .contains("20.00 USD to north-town", booking)
                .doesNotContain(earlier);
        assertThat(browser.follow(found, ".finding a").select("#events").text()).contains("payment.captured");
    }

    @Test
    void aTopicsPageHasItsProducerSubscribersAndFieldsWithTheSchemaBehindThem() {
        Document page = browser.follow(open("catalog", ""), "#topics a:matchesOwn(^booking.created$)");

        assertThat(page.select("#topic").text()).contains("Producer bookings", "Subscribers audit notifications");
        assertThat(page.select("#fields tbody tr").eachText())
                .contains(
                        "Field bookingId Type string (uuid) Notes",
                        "Field email Type string Notes personal",
                        "Field price.minor Type integer (int64) Notes",
                        "Field billing Type object Notes optional");
        assertThat(page.select("details:not([open]) #schema").text()).contains("x-personal");
    }

    @Test
    void aRedirectsAttemptShowsItsLocationWithoutTheQuery() throws Exception {
        try (Receiver moved = new Receiver()
                .answering((request, normally) ->
                        new StandIn.Answer(301, "", Map.of("Location", "https://example.com/new?key=hush")))) {
            String id = sandbox.post(
                            "/api/bus/endpoints", Map.of("url", moved.url(), "topics", List.of("resource.published")))
                    .text("id");

            act("&do=test&id=" + id);

            assertThat(open("endpoint", "&id=" + id).select("#attempts").text())
                    .contains("301", "Location: https://example.com/new?…")
                    .doesNotContain("hush");
        }
    }

    @Test
    void eachSubscriberHasItsMedianAndP99OverTime() throws Exception {
        // So many that the real deliveries, which the node stores with its next heartbeat, move no percentile.
        app.sql("""
                delete from eventbus.latencies where subscriber = 'gdpr';
                insert into eventbus.latencies
                select date_trunc('minute', now() - interval '5 minutes'), 'gdpr', up_to, up_to, n from (values (10, 98000), (5000, 2000)) counted (up_to, n)""");
        BrokenLedger.paid("north-town");

        Document subscribers = open("subscribers", "");
        Document charts = browser.follow(subscribers, "#latency-gdpr");

        assertThat(subscribers.select("#latency-gdpr").text()).isEqualTo("8 ms / 3 s");
        assertThat(charts.select(".chart figcaption").eachText())
                .containsExactly("Median (p50) 8 ms", "99th percentile (p99) 3 s");
        assertThat(charts.select(".chart"))
                .extracting(chart -> chart.expectFirst("rect title").text().replaceFirst(".*UTC: ", ""))
                .containsExactly("8 ms", "3 s");
        eventually(
                () -> assertThat(open("latency", "&subscriber=ledger&range=day").select(".chart rect"))
                        .isNotEmpty());
    }

    @Test
    void theOverviewNamesTheTenantsWithTheLargestBacklog() {
        Stream.of("small", "large", "large").forEach(BrokenLedger::paid);

        Document overview = open("", "");

        assertThat(overview.select("#tenants tbody tr td:first-child a").eachText())
                .containsExactly("large", "small");
        assertThat(browser.follow(overview, "#tenants .dead").select("#summary").text())
                .isEqualTo("2 dead letters, 1 cause");
    }

    @Test
    void theCalendarIsAReadModelThatARebuildLeavesAsItWas() throws Exception {
        approved("provider", "simulator");
        cancel(approved("provider", "simulator"));
        awaitQuiet();
        String entries =
                "select concat_ws(' ', booking_id, resource_id, starts_at, cancelled) from booking.calendar_entries order by 1";
        List<String> before = app.sql(entries);
        app.sql("update booking.calendar_entries set resource_id = 'damaged'");

        sandbox.post("/api/bus/subscribers/calendar/pause", "");
        act("&do=rebuild&subscriber=calendar");
        browser.confirm(browser.follow(open("subscribers", ""), "#rebuild-calendar"), "damaged");
        sandbox.post("/api/bus/subscribers/calendar/resume", "");

        eventually(
                () -> assertThat(open("rebuilds", "").select(".run").text()).contains("completed", "3 of 3 succeeded"));
        assertThat(app.sql(entries)).hasSize(2).isEqualTo(before);
        String cancellation =
                column("/api/bus/events?topic=booking.cancelled", "id").get(0);
        assertThat(open("event", "&id=" + cancellation).select(".interventions").text())
                .startsWith("Replaced in a rebuild by admin")
                .doesNotContain("Discarded");
    }
}
