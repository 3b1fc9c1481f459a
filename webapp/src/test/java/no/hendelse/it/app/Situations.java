package no.hendelse.it.app;

import static no.hendelse.it.app.ApplicationTestBase.address;
import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.booking;
import static no.hendelse.it.app.ApplicationTestBase.column;
import static no.hendelse.it.app.ApplicationTestBase.deleteEndpoints;
import static no.hendelse.it.app.ApplicationTestBase.eventually;
import static no.hendelse.it.app.ApplicationTestBase.sandbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import no.hendelse.console.pages.Action;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Receiver;
import no.hendelse.launcher.demo.StandIn;
import org.jsoup.nodes.Document;

/** Brings about, for each action, a situation in which a page offers it, and goes from there to its preview. */
final class Situations implements AutoCloseable {
    static final Set<Action> ACTIONS = EnumSet.allOf(Action.class);

    /** Asks for an hour's rest at /busy, so that deliveries there stay failing. */
    final Receiver receiver = new Receiver()
            .answering((request, normally) -> request.uri().getPath().equals("/busy")
                    ? new StandIn.Answer(503, "busy", Map.of("Retry-After", "3600"))
                    : normally.get());

    private final Browser browser;

    Situations(Browser browser) throws IOException, SQLException {
        this.browser = browser;
        BrokenLedger.begin();
        // Or an endpoint's rest would keep its other deliveries from failing too.
        app.sql("""
                create or replace function no_rest() returns trigger language plpgsql as $$ begin return null; end $$;
                create or replace trigger no_rest before update on eventbus.subscribers
                    for each row when (new.throttled_until > old.throttled_until) execute function no_rest()""");
    }

    /** One of each, which do not get in each other's way. */
    Map<Action, Document> previews() throws IOException, SQLException {
        Map<Action, Document> previews = new EnumMap<>(Action.class);
        for (Action action : ACTIONS) {
            previews.put(action, preview(action));
        }
        assertThat(previews)
                .allSatisfy((action, preview) ->
                        assertThat(preview.select("#go")).as(preview.text()).hasSize(1));
        return previews;
    }

    Document preview(Action action) throws IOException, SQLException {
        String name = action.id();
        return switch (action) {
            case REMEDY -> {
                ApplicationTestBase.stripeSends(
                        ApplicationTestBase.succeeded(ApplicationTestBase.approved(), 1, "usd"));
                yield follow("", "", ".remedy");
            }
            case REPLAY, DISCARD -> follow("event", "&id=" + captureOf(BrokenLedger.paid(name)), ".delivery ." + name);
            case RETRY -> follow("endpoint", "&id=" + failingEndpoint(name), ".retry");
            case PAUSE -> follow("endpoint", "&id=" + endpoint(name, "/"), "#toggle");
            case RESUME -> follow("endpoint", "&id=" + pausedEndpoint(name), "#toggle");
            case RETIRE -> {
                app.sql("""
                        insert into eventbus.subscribers (name, kind, order_per_topic, seen_at) values ('gone', 'declared', false, now() - interval '1 day');
                        insert into eventbus.subscriptions values ('resource.published', 'gone', 1, now() - interval '1 day')""");
                yield follow("subscribers", "", "a[href*=retire]");
            }
            case BACKFILL -> submit(open("backfills", "&subscriber=audit"), Map.of("topic", "payment.created"));
            case REBUILD -> follow("subscribers", "", "#rebuild-calendar");
            case CANCEL -> {
                String subscriber = pausedEndpoint(name);
                app.sql(Rows.relayed("id, topic, version, tenant_id, payload", """
                        select id || n, topic, version, 'cancel', payload
                        from (select * from eventbus.outbox_events where topic = 'booking.created' limit 1) one, generate_series(1, 300) n""", "select 1"));
                sandbox.post("/api/bus/backfills", Map.of("subscriber", subscriber));
                yield follow("backfills", "", ".run.running .button");
            }
            case ENDPOINT ->
                submit(
                        open("endpoints", ""),
                        Map.of("url", receiver.url() + "/new?key=hush", "topics", "resource.published"));
            case ROTATE -> submit(follow("endpoint", "&id=" + endpoint(name, "/"), "#rotate"), Map.of());
            case TEST, DELETE -> follow("endpoint", "&id=" + endpoint(name, "/"), "#" + name);
            case MOVE ->
                submit(
                        follow("endpoint", "&id=" + endpoint(name, "/"), "#move"),
                        Map.of("url", receiver.url() + "/moved?key=hush"));
            case TOKEN -> {
                Document page = open("tokens", "");
                page.expectFirst("[value=read]").attr("checked", true);
                yield submit(page, Map.of("name", "a reader"));
            }
            case REVOKE -> {
                app.sql(
                        "insert into eventbus.api_tokens (name, hash, rights, created_by) values ('old', 'x', '{read}', 'admin')");
                yield follow("tokens", "", "#tokens a");
            }
            case REVEAL ->
                browser.follow(follow("events", "&topic=booking.created&tenantId=replay", "#events a"), "#reveal");
        };
    }

    /** Returns its subscriber. It gets one tenant's bookings. */
    String endpoint(String tenant, String path) {
        return sandbox.post(
                        "/api/bus/endpoints",
                        Map.of("url", receiver.url() + path, "topics", List.of("booking.created"), "tenantId", tenant))
                .text("subscriber");
    }

    String failingEndpoint(String tenant) {
        String subscriber = endpoint(tenant, "/busy");
        book(tenant);
        awaitFailing(subscriber, 1);
        return subscriber;
    }

    static void awaitFailing(String subscriber, int count) {
        eventually(() -> assertThat(column("/api/bus/deliveries?state=failing&subscriber=" + subscriber, "state"))
                .hasSize(count));
    }

    private String pausedEndpoint(String tenant) {
        String subscriber = endpoint(tenant, "/");
        sandbox.post("/api/bus/subscribers/" + subscriber + "/pause", "");
        return subscriber;
    }

    static void book(String tenant) {
        sandbox.post("/api/bookings", booking("tenantId", tenant));
    }

    static String captureOf(String booking) {
        return column("/api/bus/events?topic=payment.captured&key=" + booking, "id")
                .get(0);
    }

    private Document open(String page, String query) throws IOException {
        return browser.open(address(page, query));
    }

    private Document follow(String page, String query, String link) throws IOException {
        return browser.follow(open(page, query), link);
    }

    private Document submit(Document page, Map<String, String> typed) throws IOException {
        return browser.press(page.getElementById("preview"), typed);
    }

    @Override
    public void close() throws SQLException {
        app.sql("drop function if exists no_rest cascade");
        deleteEndpoints();
        app.sql("delete from eventbus.subscribers where name = 'gone'");
        receiver.close();
        BrokenLedger.mend();
    }
}
