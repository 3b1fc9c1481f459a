package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import no.hendelse.console.pages.Action;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Receiver;
import no.hendelse.launcher.demo.StandIn;
import org.jsoup.nodes.Document;

/** A visitor's way through every operator's action, on an endpoint of its own, by the bus's API or by the console. */
final class OperatorVisit {
    /** In the order that brings about each one's situation. */
    static final List<Action> ACTIONS = List.of(
            Action.ENDPOINT,
            Action.ROTATE,
            Action.TEST,
            Action.REVEAL,
            Action.REPLAY,
            Action.DISCARD,
            Action.MOVE,
            Action.RETRY,
            Action.PAUSE,
            Action.BACKFILL,
            Action.CANCEL,
            Action.RESUME,
            Action.REBUILD,
            Action.DELETE,
            Action.RETIRE,
            Action.TOKEN,
            Action.REVOKE,
            Action.REMEDY);

    private static final String TOPIC = "message.posted";

    private final Visitor me;
    private final Receiver receiver;
    private final Browser browser;
    private String endpoint;
    private String secret;
    private String event;
    private String run;

    /** The receiver must refuse for good at /broken, and ask for a long wait at /busy. With no browser it uses the API. */
    OperatorVisit(Visitor me, Receiver receiver, Browser browser) {
        this.me = me;
        this.receiver = receiver;
        this.browser = browser;
    }

    static StandIn.Answer answerTo(StandIn.Request request) {
        return request.uri().getPath().startsWith("/busy")
                ? new StandIn.Answer(503, "busy", Map.of("Retry-After", "3600"))
                : new StandIn.Answer(500, "broken");
    }

    /** Brings about the action's situation, and returns what carries it out and checks its effect. */
    Crowd.Task prepare(Action action) throws SQLException {
        String path = "/api/bus/endpoints/" + endpoint;
        String subscriber = "/api/bus/subscribers/" + endpoint;
        Map<String, String> byId = Map.of("id", String.valueOf(endpoint));
        Map<String, String> bySubscriber = Map.of("subscriber", String.valueOf(endpoint));
        return switch (action) {
            case ENDPOINT -> {
                String url = receiver.url() + "/broken/" + me.name;
                yield both(
                        action,
                        Map.of("url", url, "topics", TOPIC, "tenantId", me.name),
                        () -> me.command(
                                        "/api/bus/endpoints",
                                        201,
                                        "url",
                                        url,
                                        "topics",
                                        List.of(TOPIC),
                                        "tenantId",
                                        me.name)
                                .text("secret"),
                        () -> endpoint = me.get("/api/bus/endpoints").items().stream()
                                .filter(item -> item.required("url").asString().equals(url))
                                .findFirst()
                                .orElseThrow()
                                .required("subscriber")
                                .asString());
            }
            case ROTATE ->
                both(
                        action,
                        Map.of("id", endpoint, "overlap", "0s"),
                        () -> me.command(path + "/rotate", 200, "overlap", "0s").text("secret"),
                        () -> {});
            case TEST -> {
                String rotated = secret;
                yield both(action, byId, () -> me.command(path + "/test", 200).body(), () -> {
                    StandIn.Request test = receiver.requests.stream()
                            .filter(request -> request.uri().getPath().endsWith(me.name))
                            .findFirst()
                            .orElseThrow();
                    Map<String, List<String>> headers =
                            List.of("webhook-id", "webhook-timestamp", "webhook-signature").stream()
                                    .collect(Collectors.toMap(name -> name, name -> List.of(test.header(name))));
                    new Webhook(rotated).verify(test.body(), headers);
                    me.awaitOwn(path + "/attempts", "status", "500");
                });
            }
            case REVEAL -> {
                post();
                yield both(
                        action,
                        Map.of("id", event),
                        () -> me.get("/api/bus/events/" + event + "?reveal=true&reason=" + me.name)
                                .body(),
                        () -> {
                            assertThat(secret).contains(me.email());
                            assertThat(me.get("/api/bus/events/" + event).body())
                                    .doesNotContain(me.email());
                        });
            }
            case REPLAY -> {
                awaitDelivery("dead", 6);
                me.awaitOwn("/api/bus/causes?subscriber=" + endpoint, "subscriber", endpoint);
                yield onFailures(action, () -> {
                    awaitDelivery("dead", 12);
                    String replay = "/api/bus/replays/" + ownRun("replays");
                    eventually(() -> assertThat(me.get(replay).text("state")).isEqualTo("completed"));
                    assertThat(me.command(replay + "/cancel", 400).body()).contains("has ended already");
                });
            }
            case DISCARD -> onFailures(action, () -> me.awaitOwn(deliveries("discarded"), "discardReason", me.name));
            case MOVE -> {
                String url = receiver.url() + "/busy/" + me.name;
                yield both(
                        action,
                        Map.of("id", endpoint, "url", url),
                        () -> me.command(path + "/move", 200, "url", url).body(),
                        () -> assertThat(me.get(path).text("url")).isEqualTo(url));
            }
            case RETRY -> {
                post();
                awaitDelivery("failing", 1);
                yield onFailures(action, () -> {
                    awaitDelivery("failing", 2);
                    me.command("/api/bus/events/" + event + "/retry", 200, "subscriber", endpoint);
                    awaitDelivery("failing", 3);
                    me.command("/platform/event-bus/discard", 200, "subscriber", endpoint, "state", "failing");
                    assertThat(me.column(deliveries("discarded"), "discardReason"))
                            .containsExactly(me.name, me.name);
                });
            }
            case PAUSE, RESUME ->
                both(
                        action,
                        bySubscriber,
                        () -> me.command(subscriber + "/" + action.id(), 200).body(),
                        () -> assertThat(me.get(path).text("state"))
                                .isEqualTo(action == Action.PAUSE ? "paused" : "active"));
            case BACKFILL -> {
                // More than a backfill hands over at once, so that it still runs when it is stopped.
                sql(Rows.relayed(
                        "id, topic, version, tenant_id, payload",
                        "select id || n, topic, version, tenant_id, payload from eventbus.outbox_events, generate_series(1, 300) n where id = '"
                                + event + "'",
                        "select 1"));
                yield both(
                        action,
                        bySubscriber,
                        () -> me.command("/api/bus/backfills", 202, "subscriber", endpoint)
                                .body(),
                        () -> run = ownRun("backfills"));
            }
            case CANCEL ->
                both(
                        action,
                        Map.of("kind", "backfill", "run", run),
                        () -> me.command("/api/bus/backfills/" + run + "/cancel", 200)
                                .body(),
                        () -> assertThat(me.get("/api/bus/backfills/" + run).text("state"))
                                .isEqualTo("cancelled"));
            case REBUILD ->
                // The application has no read model, so all that there is to get is a refusal which names the
                // subscriber.
                () -> {
                    assertThat(
                                    browser == null
                                            ? me.command("/api/bus/rebuilds", 400, "subscriber", endpoint)
                                                    .body()
                                            : preview(action, bySubscriber)
                                                    .select("#problem")
                                                    .text())
                            .contains(endpoint);
                    assertThat(me.get("/api/bus/rebuilds/" + me.name, 404).body())
                            .contains(me.name);
                };
            case DELETE ->
                both(
                        action,
                        byId,
                        () -> me.command(path + "/delete", 200).body(),
                        () -> assertThat(me.column("/api/bus/endpoints", "subscriber"))
                                .doesNotContain(endpoint));
            case RETIRE -> {
                sql("""
                        insert into eventbus.subscribers (name, kind, order_per_topic, seen_at) values ('%1$s', 'declared', false, now() - interval '1 day');
                        insert into eventbus.subscriptions values ('mfa.required', '%1$s', 1, now() - interval '1 day')""".formatted(me.name));
                yield both(
                        action,
                        Map.of("subscriber", me.name),
                        () -> me.command("/api/bus/subscribers/" + me.name + "/retire", 200)
                                .body(),
                        () -> assertThat(me.column("/api/bus/subscribers", "name"))
                                .doesNotContain(me.name));
            }
            case TOKEN ->
                inConsole(
                        action,
                        Map.of("name", me.name, "right", "read"),
                        () -> assertThat(sql(
                                        "select name from eventbus.api_tokens where hash = sha256('" + secret + "')"))
                                .containsExactly(me.name));
            case REVOKE -> {
                String own = "select id from eventbus.api_tokens where revoked_at is null and name = '" + me.name + "'";
                yield inConsole(
                        action,
                        Map.of("token", String.join("", sql(own))),
                        () -> assertThat(sql(own)).isEmpty());
            }
            case REMEDY -> {
                if (browser == null) {
                    yield () -> {};
                }
                String payment = paidTooLittle();
                yield inConsole(
                        action,
                        Map.of("remedy", "refund-" + payment + "-0", "kind", "not-the-price"),
                        () -> me.awaitOwn(
                                "/api/payments/" + payment + "/refunds", "amount", String.valueOf(me.number)));
            }
        };
    }

    /** The lists that no action has read on its way. */
    void readTheRest() {
        List.of("topics", "jobs", "nodes", "bridges", "rebuilds")
                .forEach(list -> me.listUnfiltered("/api/bus/" + list));
        assertThat(me.get("/api/bus/topics/" + me.name + "/schema", 404).body()).contains(me.name);
        assertThat(me.get("/api/bus/asyncapi").json().has("asyncapi")).isTrue();
        List.of("/metrics", "/api/bus/metrics")
                .forEach(metrics -> assertThat(me.get(metrics).body())
                        .contains("environment=\"" + me.environment.id())
                        .doesNotContain("environment=\"" + (me.isLive() ? "sandbox" : "live")));
        assertThat(me.column("/api/bus/log?q=" + me.name, "reason"))
                .hasSizeGreaterThan(12)
                .containsOnly(me.name);
    }

    private void post() {
        me.publish(TOPIC, Map.of("threadId", me.name, "tenantId", me.name, "recipientEmail", me.email()));
        event = me.awaitOwn("/api/bus/events?order=desc&topic=" + TOPIC + "&key=" + me.name, "tenantId", me.name)
                .required("id")
                .asString();
    }

    /** Returns the payment's id. */
    private String paidTooLittle() {
        String booking = me.book("stripe");
        me.post("/api/bookings/" + booking + "/approve", "", 200);
        String payments = "/api/payments?bookingId=" + booking;
        eventually(() -> assertThat(me.get(payments).body()).contains("pi_" + booking));
        me.stripeSends(
                "payment_intent.succeeded",
                Map.of("id", "pi_" + booking, "amount_received", me.number, "currency", "usd"));
        eventually(() -> assertThat(me.column(payments, "state")).containsExactly("mismatched"));
        return me.column(payments, "id").get(0);
    }

    private String deliveries(String state) {
        return "/api/bus/deliveries?state=" + state + "&tenantId=" + me.name + "&subscriber=" + endpoint;
    }

    private void awaitDelivery(String state, int attempts) {
        eventually(
                () -> assertThat(me.column(deliveries(state), "attempts")).containsExactly(String.valueOf(attempts)));
    }

    private String ownRun(String kind) {
        return me.get("/api/bus/" + kind).items().stream()
                .filter(item -> item.required("subscriber").asString().equals(endpoint))
                .findFirst()
                .orElseThrow()
                .required("id")
                .asString();
    }

    private List<String> sql(String statement) throws SQLException {
        return app.sql(me.environment.name(), statement);
    }

    private Crowd.Task onFailures(Action action, Crowd.Task effect) {
        return both(
                action,
                Map.of("tenantId", me.name, "subscriber", endpoint),
                () -> me.command("/platform/event-bus/" + action.id(), 200, "tenantId", me.name, "subscriber", endpoint)
                        .body(),
                effect);
    }

    /** @param call the same action by the API, which returns what the console would show once */
    private Crowd.Task both(Action action, Map<String, String> target, Supplier<String> call, Crowd.Task effect) {
        return browser != null
                ? inConsole(action, target, effect)
                : () -> {
                    secret = call.get();
                    effect.run();
                };
    }

    private Crowd.Task inConsole(Action action, Map<String, String> target, Crowd.Task effect) {
        if (browser == null) {
            return () -> {};
        }
        Document preview = preview(action, target);
        assertThat(preview.select("#go")).as(preview.text()).hasSize(1);
        return () -> {
            Document answer = browser.confirm(preview, me.name);
            assertThat(answer.select("#outcome")).as(answer.text()).hasSize(1);
            assertThat(answer.body().classNames()).contains("env-" + me.environment.id());
            secret = action == Action.REVEAL
                    ? answer.text()
                    : answer.select("#secret").text();
            effect.run();
        };
    }

    /** A form that takes a URL is posted on the way to its preview. */
    private Document preview(Action action, Map<String, String> target) {
        String address = "/platform/event-bus/confirm?env=" + me.environment.id() + "&do=" + action.id();
        Document page = browser.open(address
                + target.entrySet().stream()
                        .filter(field -> !field.getKey().equals("url"))
                        .map(field -> "&" + field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                        .collect(Collectors.joining()));
        return action.hasSecretField()
                ? browser.press(page.getElementById("preview"), Map.of("url", target.get("url")))
                : page;
    }
}
