package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import no.hendelse.it.support.Receiver;
import no.hendelse.it.support.WaitersFirst;
import no.hendelse.launcher.demo.StandIn;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Every page keeps itself up to date, and on screen. */
@WaitersFirst.MostlyWaits
class RefreshIT extends ChromiumTestBase {
    private static final List<Integer> DESKTOP_TABLET_AND_PHONE = List.of(1280, 768, 360);

    private Receiver receiver;

    /** A page that is open, and what it is to show once the data has changed. */
    private record Tab(String name, Page page, String news, AtomicInteger refreshes) {}

    @BeforeEach
    void listen() throws IOException {
        receiver = new Receiver();
    }

    @AfterEach
    void stopListening() {
        deleteEndpoints();

        receiver.close();
    }

    private String endpoint(String topic) {
        return sandbox.post("/api/bus/endpoints", Map.of("url", receiver.url(), "topics", List.of(topic)))
                .text("id");
    }

    private Tab open(String address, int width, String news) {
        Page tab = page.context().newPage();
        AtomicInteger refreshes = new AtomicInteger();
        tab.onPageError(complaints::add);
        tab.onRequestFinished(
                request -> refreshes.addAndGet(request.resourceType().equals("fetch") ? 1 : 0));
        tab.setViewportSize(width, 900);
        tab.navigate(address);
        assertThat(tab.locator("main").textContent()).as(address).doesNotContain(news);
        return new Tab(address + " at " + width + " px", tab, news, refreshes);
    }

    @Test
    @EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
    void everyPageShowsNewRowsAtEveryWidth() throws SQLException {
        BrokenLedger.paid("old-club");
        String event = column("/api/bus/deliveries?state=dead", "eventId").get(0);
        String endpoint = endpoint("resource.published");
        String next = "endpoint." + (Integer.parseInt(endpoint) + 1);
        Map<String, String> news = new LinkedHashMap<>();
        news.put(address("", ""), next);
        news.put(address("dead-letters", ""), "No room for new-club");
        news.put(address("deliveries", ""), "No room for new-club");
        news.put(address("events", ""), "new-club");
        news.put(address("event", "&id=" + event), "Booked by hand");
        news.put(address("subscribers", ""), next);
        news.put(address("endpoints", ""), next);
        news.put(address("endpoint", "&id=" + endpoint), "thanks");
        news.put(address("jobs", ""), "in 13 d");
        news.put(address("backfills", ""), "to audit, on booking.created");
        news.put(address("replays", ""), "Replay of 1 dead letter");
        news.put(address("catalog", ""), next);
        news.put(address("log", ""), "Booked by hand");
        news.put(address("tokens", ""), "the new token");
        logInAsAdmin(page);
        List<Tab> tabs = new ArrayList<>();
        DESKTOP_TABLET_AND_PHONE.forEach(
                width -> news.forEach((address, text) -> tabs.add(open(address, width, text))));

        sandbox.post("/platform/event-bus/discard", Map.of("all", true, "reason", "Booked by hand"));
        sandbox.post("/api/bus/endpoints/" + endpoint + "/test", "");
        sandbox.post("/api/gdpr/erasures", Map.of("email", "leaving@example.org"));
        backfill("audit", "booking.created");
        BrokenLedger.paid("new-club");
        sandbox.post("/platform/event-bus/replay", Map.of("all", true));
        sandbox.post("/api/bus/subscribers/endpoint." + endpoint("resource.published") + "/pause", "");
        app.sql(
                "insert into eventbus.api_tokens (name, hash, rights, created_by) values ('the new token', 'x', '{read}', 'admin')");

        tabs.forEach(tab -> tab.refreshes().set(0));
        assertThat(tabs).allSatisfy(tab -> {
            tab.page().waitForCondition(() -> tab.refreshes().get() >= 2);
            PlaywrightAssertions.assertThat(tab.page()
                            .locator("main")
                            .getByText(tab.news())
                            .filter(new Locator.FilterOptions().setVisible(true))
                            .first())
                    .isVisible();
            assertThat(tab.page().locator("table:not(:visible)").count())
                    .as(tab.name())
                    .isZero();
            assertThat(tab.page().evaluate("document.documentElement.scrollWidth"))
                    .as(tab.name())
                    .isEqualTo(tab.page().viewportSize().width);
        });
        assertThat(complaints).isEmpty();
    }

    @Test
    void anEndpointThatA410DisablesOffersResumeAndNoLongerPause() {
        String endpoint = endpoint("booking.created");
        logInAsAdmin(page);
        page.navigate(address("endpoint", "&id=" + endpoint));
        see("#toggle").hasText("Pause");

        receiver.answering((request, normally) -> new StandIn.Answer(410, ""));
        sandbox.post("/api/bookings", booking());

        see("#disabled").isVisible();
        see("#toggle").hasText("Resume");
    }
}
