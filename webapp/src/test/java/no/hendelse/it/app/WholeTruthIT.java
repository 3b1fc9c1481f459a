package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import no.hendelse.it.bus.fixture.Rows;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

/** No status and no preview looks better than things are. */
class WholeTruthIT extends ConsoleTestBase {
    private void replayInVain(int attemptsAfterwards) {
        act("&do=replay&all=true");
        eventually(() -> assertThat(column("/api/bus/deliveries?state=dead", "attempts"))
                .isNotEmpty()
                .containsOnly(String.valueOf(attemptsAfterwards)));
        eventually(() -> assertThat(column("/api/bus/replays", "state")).containsOnly("completed"));
        awaitQuiet();
    }

    @Test
    void aReplayKeepsHowManySucceededThroughAnotherReplayADiscardAndRetention() throws Exception {
        Stream.of("a", "b", "c").forEach(BrokenLedger::paid);
        replayInVain(12);
        assertThat(open("replays", "").select(".run").text())
                .contains("ended with failures", "0 of 3 succeeded · 3 dead");
        replayInVain(18);
        act("&do=discard&tenantId=a");
        BrokenLedger.mend();
        act("&do=replay&all=true");
        eventually(() -> assertThat(column("/api/bus/replays", "state")).containsOnly("completed"));
        awaitQuiet();
        app.sql("delete from eventbus.outbox_events");

        List<String> ids = column("/api/bus/replays?order=desc", "id");
        assertThat(open("replays", "").select(".run").eachText())
                .satisfiesExactly(
                        card -> assertThat(card)
                                .startsWith("No. " + ids.get(0))
                                .contains("completed", "2 of 2 succeeded"),
                        card -> assertThat(card)
                                .contains(
                                        "ended with failures",
                                        "0 of 3 succeeded · 3 discarded, or taken over by another run"),
                        card -> assertThat(card)
                                .contains(
                                        "ended with failures",
                                        "0 of 3 succeeded · 3 discarded, or taken over by another run"));
        assertThat(column("/api/bus/replays", "succeeded")).containsExactly("0", "0", "2");
    }

    @Test
    void aBackfillSaysWhatWasNeverTriedAndWhatItWaitsFor() throws Exception {
        Situations.book("club");
        awaitQuiet();
        app.sql(Rows.relayed("id, topic, version, key, tenant_id, payload", """
                select id || n, topic, version, key, tenant_id, payload
                from eventbus.outbox_events, generate_series(2, 429) n where topic = 'booking.created'""", "select 1"));
        String endpoint = situations.endpoint("club", "/busy");

        act("&do=backfill&subscriber=" + endpoint);

        eventually(() -> assertThat(open("backfills", "").select(".run").text())
                .contains(
                        "0 of 429 succeeded · 1 failing · 199 held, and not tried · 229 queued",
                        "waits until at most 100"));
        assertThat(browser.follow(open("backfills", ""), ".run .waits a")
                        .select("#summary")
                        .text())
                .startsWith("1 failing delivery");
        act("&do=pause&subscriber=" + endpoint);
        Document paused = open("backfills", "");
        assertThat(paused.select(".run .waits").text()).contains(endpoint + " is paused");
        assertThat(browser.follow(paused, ".run .waits a").select("#toggle").text())
                .isEqualTo("Resume");
        assertThat(open("", "").select(".troubles").text()).contains(endpoint + " is paused, and 200 deliveries wait");
        app.sql("delete from eventbus.runs; delete from eventbus.outbox_events");
    }

    @Test
    void aRunThatHasEndedStillCountsWhatADiscardFrees() throws Exception {
        String booking = BrokenLedger.paid("a");
        refund(booking, 100);
        awaitQuiet();
        app.sql(
                "update eventbus.outbox_deliveries set state = 'delivered', settled_at = now(), died_at = null, due_at = null where settled_at is null");
        backfill("ledger", "*");
        sandbox.post("/api/bus/subscribers/ledger/pause", "");

        Document preview = open("confirm", "&do=discard&all=true");
        browser.confirm(preview, "given up");

        assertThat(preview.select("#consequences").text()).contains("ledger is paused");
        eventually(() ->
                assertThat(open("backfills", "").select(".run").text()).contains("on the way", "ledger is paused"));
    }

    @Test
    void aReplayThatMendsNothingLeavesTheOverviewsSinceAsItWas() throws Exception {
        BrokenLedger.paid("a");
        app.sql("update eventbus.outbox_deliveries set died_at = died_at - interval '5 hours' where state = 'dead'");

        replayInVain(12);
        replayInVain(18);

        assertThat(open("", "").select(".troubles li").text())
                .matches("ledger has 1 dead letter. Since .*, 5 h ago See why");
        assertThat(open("dead-letters", "").select(".group small").text()).matches("First 5 h ago, last \\d+ s ago");
    }

    @Test
    void aPreviewHasEveryCauseAndEverySubscriberThatIsStopped() throws Exception {
        BrokenLedger.paid("a");
        app.sql(Rows.relayed(
                "id, topic, version, key, payload",
                "select id || n, topic, version, key || n, payload from eventbus.outbox_events, generate_series(1, 37) n where topic = 'payment.captured'",
                """
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, generation, state, died_at, alarmed, last_error, cause)
                select position, 'accounting', seq, topic, key, 1, 'dead', now(), true, 'Cause ' || position % 7, 'c' || position % 7 from relayed"""));
        sandbox.post("/api/bus/subscribers/ledger/pause", "");

        Document discard = open("confirm", "&do=discard&all=true");

        assertThat(discard.select("h1").text()).isEqualTo("Discard 38 dead letters of 8 causes?");
        assertThat(discard.select("#more-causes > summary").text()).isEqualTo("3 more causes, with 11 deliveries");
        assertThat(discard.select("#more-causes").text()).contains("No room for a");
        assertThat(open("confirm", "&do=replay&all=true")
                        .select("#consequences")
                        .text())
                .contains("ledger is paused");
        app.sql("delete from eventbus.outbox_events");
    }

    @Test
    void movingOrRetryingAStoppedEndpointSaysThatNothingIsSent() {
        String endpoint = situations.failingEndpoint("club");
        sandbox.post("/api/bus/subscribers/" + endpoint + "/pause", "");
        Document form = browser.follow(open("endpoint", "&id=" + endpoint), "#move");

        Document preview =
                browser.press(form.getElementById("preview"), Map.of("url", situations.receiver.url() + "/new"));
        Document moved = browser.confirm(preview, "");

        assertThat(preview.select("#consequences").text()).doesNotContain("at once");
        assertThat(List.of(moved, act("&do=retry&all=true")))
                .allSatisfy(page -> assertThat(
                                page.select("#outcome:not(.delivered)").text())
                        .endsWith(endpoint + " is paused, so nothing runs until it is resumed."));
        assertThat(moved.select("#outcome").text()).doesNotContain("retried");
    }

    @Test
    void anEndpointShowsUntilWhenItsOldSecretSigns() {
        String endpoint = situations.endpoint("club", "/");
        assertThat(open("endpoint", "&id=" + endpoint).select("#secrets").text())
                .isEqualTo("One signs each request.");

        act("&do=rotate&overlap=30h&id=" + endpoint);

        assertThat(open("endpoint", "&id=" + endpoint).select("#secrets").text())
                .matches("An earlier secret signs beside the newest until .* UTC, in 29 h.");
        act("&do=rotate&overlap=0s&id=" + endpoint);
        assertThat(open("endpoint", "&id=" + endpoint).select("#secrets").text())
                .isEqualTo("One signs each request.");
    }

    @Test
    void noRefundIsOfferedThatAnOpenChargebackWouldRefuse() throws Exception {
        String mismatch = approved();
        app.stripe.pay(Providers.intent(mismatch), 1500);
        String owed = approved();
        Providers.pay(owed);
        Providers.sendWebhooks();
        refund(owed, 500);
        Providers.sendWebhooks();
        app.stripe.changeRefund(
                app.stripe
                        .refundsOf(Providers.intent(owed))
                        .get(0)
                        .required("id")
                        .asString(),
                "failed");
        Providers.sendWebhooks();
        assertThat(open("", "").select(".remedy").eachText()).contains("Refund", "Refund again");

        Stream.of(mismatch, owed)
                .forEach(booking -> app.stripe.dispute(Providers.intent(booking), 1000, "needs_response"));
        Providers.sendWebhooks();

        Document overview = open("", "");
        assertThat(overview.select(".remedy").eachText()).noneMatch(button -> button.startsWith("Refund"));
        assertThat(overview.select(".warning").eachText())
                .filteredOn(line -> line.contains("until its chargeback is decided"))
                .singleElement()
                .asString()
                .contains(mismatch);
    }

    @Test
    void aPreviewNamesItsPeriodAndTheSameDateTwiceMeansThatDay() throws Exception {
        BrokenLedger.paid("a");
        app.sql("""
                update eventbus.outbox_events set created_at = '2026-11-02 23:30+00';
                update eventbus.outbox_deliveries set died_at = '2026-11-02 23:30+00' where state = 'dead'""");
        String day = "&since=2026-11-02&until=2026-11-02";

        assertThat(open("confirm", "&do=backfill&subscriber=audit" + day)
                        .select("#consequences")
                        .text())
                .contains("fired since 2026-11-02 00:00:00 UTC and before 2026-11-03 00:00:00 UTC");
        assertThat(open("confirm", "&do=discard&since=2026-11-01")
                        .select("#consequences")
                        .text())
                .contains("died since 2026-11-01 00:00:00 UTC.");
        assertThat(open("events", day).select("#events tbody tr")).isNotEmpty();
        assertThat(open("dead-letters", day).select("#summary").text()).startsWith("1 dead letter");
    }

    @Test
    void anEndpointsPreviewWarnsOfATenantThatHasNoEvents() {
        Situations.book("club");
        Function<String, String> preview = tenant -> browser.press(
                        open("endpoints", "").getElementById("preview"),
                        Map.of("url", situations.receiver.url(), "topics", "booking.*", "tenantId", tenant))
                .select("#consequences")
                .text();

        assertThat(preview.apply("Club")).contains("No stored event has the tenant Club");
        assertThat(preview.apply("club")).contains("of the tenant club alone").doesNotContain("No stored event");
    }

    @Test
    void aNewBackfillShowsThoughTheAddressHadAnotherRunsFilter() {
        Situations.book("club");
        backfill("audit", "*");
        Document one =
                open("backfills", "&run=" + column("/api/bus/backfills", "id").get(0) + "&subscriber=notifications");

        Document after = browser.confirm(browser.press(one.getElementById("preview"), Map.of()), "");

        assertThat(after.select(".run").eachText())
                .hasSize(2)
                .first()
                .asString()
                .contains("to notifications");
    }
}
