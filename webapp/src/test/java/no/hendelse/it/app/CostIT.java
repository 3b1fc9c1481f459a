package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.console.pages.Action;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Receiver;
import no.hendelse.launcher.demo.BankFiles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Cost follows the work, and not the history. It loads two histories, one ten times the other, and on each it calls every
 * route and page and runs every tick, job and handler. {@code -Dcost.bookings=1000000} sets the larger, with ten events for each booking.
 */
@EnabledIfSystemProperty(
        named = "soak",
        matches = "true",
        disabledReason = "it takes a minute; run it with -Dsoak=true")
class CostIT extends ApplicationTestBase {
    private static final int BOOKINGS = Integer.getInteger("cost.bookings", 10_000);

    /** A tick may fall within any step. */
    private static final int FEW_CALLS = 100;

    /** The statements that must read all history. */
    private static final Pattern READS_ALL = Pattern.compile(String.join(
            "|",
            // In steps: the search of the events for a person's address, and a backfill's count, preview and next
            // window.
            "strpos\\(lower\\(payload\\)",
            "eventbus\\.history\\(",
            // Searches for text in two narrow tables.
            "eventbus\\.operator_log .*strpos",
            "platform\\.idempotency_keys where strpos"));

    private static final String VISITS = "the visits";

    private final Set<String> handled = new HashSet<>();

    @AfterEach
    void leaveNoHistory() throws SQLException {
        app.sql("delete from eventbus.subscribers where name like 'endpoint.9____'");
        History.empty();
    }

    @Test
    void noStatementGrowsWithTheHistory() throws Exception {
        Costs.begin();
        Costs small = measure(Math.min(BOOKINGS / 10, 10_000));
        Costs large = measure(BOOKINGS);

        List<String> grown = new ArrayList<>();
        large.steps.forEach((step, statements) -> statements.forEach((id, cost) -> {
            Costs.Cost before = small.steps.get(step).getOrDefault(id, Costs.Cost.NONE);
            // A reading has no statement for each of its rows. The visits poll, so their calls say nothing.
            long mostCalls = step.startsWith("/")
                    ? FEW_CALLS
                    : step.equals(VISITS) ? Long.MAX_VALUE : Costs.GROWTH * before.calls() + 2 * FEW_CALLS;
            if ((cost.hasGrownFrom(before) || cost.calls() > mostCalls)
                    && !READS_ALL.matcher(cost.statement()).find()) {
                grown.add("%n%s: from %s to %s: %.300s".formatted(step, before, cost, cost.statement()));
            }
        }));
        assertThat(String.join("", grown)).isEmpty();
        assertThat(app.sql("select topic from eventbus.subscriptions where subscriber not like 'endpoint.%'").stream()
                        .filter(topic -> !handled.contains(topic))
                        .distinct())
                .as("the topics whose handlers have not run, of which only an upgrade fires this one")
                .containsExactly("payment.review");
    }

    private Costs measure(int bookings) throws Exception {
        emptySandbox();
        History.load(bookings);
        Costs costs = new Costs(bookings);
        Instant began = Instant.now();
        read(costs, new Readings(bookings));
        work(costs);
        costs.of(VISITS, CostIT::visit);
        handled.addAll(app.sql("select distinct topic from eventbus.outbox_events where created_at > '" + began + "'"));
        standStill(costs, bookings);
        return costs;
    }

    private static void read(Costs costs, Readings readings) throws Exception {
        for (String address : readings.ofTheApi()) {
            String filled = readings.fill(address);
            costs.of(
                    address,
                    () -> assertThat(sandbox.get(filled).status()).as(filled).isEqualTo(200));
        }
        Browser browser = admin();
        for (String address : readings.ofTheConsole()) {
            String filled = readings.fill(address);
            costs.of(
                    address,
                    () -> assertThat(browser.open(filled).select("#problem").text())
                            .as(filled)
                            .isEmpty());
        }
        costs.of(
                "the preview of a backfill",
                () -> assertThat(browser.open(address("confirm", "&do=backfill&subscriber=audit"))
                                .select("#go"))
                        .hasSize(1));
    }

    private static String paid(Object... changes) {
        String id = approved(Stream.concat(Stream.of("tenantId", History.LARGE_TENANT), Stream.of(changes))
                .toArray());
        Providers.pay(id);
        Providers.sendWebhooks();
        return id;
    }

    private static void work(Costs costs) throws Exception {
        costs.of("a booking, from its creation to the ledger and its mails", CostIT::paid);
        LocalDate yesterday = LocalDate.now(ZoneOffset.UTC).minusDays(1);
        costs.of("the close of a day, and its journal", () -> {
            History.close(yesterday);
            assertThat(sandbox.get("/api/accounting/journals/" + yesterday + ".csv")
                            .body()
                            .lines())
                    .hasSizeGreaterThan(400);
        });
        app.sql("insert into ledger.payouts (id, tenant_id, amount, currency, created_at) values (gen_random_uuid(), '"
                + History.LARGE_TENANT + "', 1, 'USD', now())");
        costs.of("refunds, disputes and cancellations beside an open payout", CostIT::giveMoneyBack);
        app.sql("delete from ledger.payouts where completed_at is null");
        costs.of("an invoice, its credit note, its payment and its due date", CostIT::invoice);
        costs.of("events from outside, and the morning's batch", CostIT::publishEachKind);
        costs.of("a person's export and erasure", () -> {
            sandbox.post("/api/gdpr/exports", Map.of("email", "person-9@example.com"));
            String erasure = sandbox.post("/api/gdpr/erasures", Map.of("email", "person-9@example.com"))
                    .text("id");
            awaitQuiet();
            Erasures.begin();
            Erasures.awaitCompleted("/api/gdpr/requests/" + erasure);
        });
    }

    private static void invoice() throws SQLException {
        Invoicing.saveSeller(History.LARGE_TENANT);
        String kept = Invoicing.book("tenantId", History.LARGE_TENANT);
        String cancelled = Invoicing.book("tenantId", History.LARGE_TENANT);
        Invoicing.run();
        cancel(cancelled);
        awaitQuiet();
        Invoicing.letDueDatePass(kept);
        Invoicing.run();
        Invoicing.upload(Invoicing.file(Invoicing.payment(kept, 125_000), new BankFiles.Payment("12345674", 1)));
    }

    private static void giveMoneyBack() throws SQLException {
        String refunded = paid();
        refund(refunded, 500);
        Providers.sendWebhooks();
        app.stripe.changeRefund(
                app.stripe
                        .refundsOf(Providers.intent(refunded))
                        .get(0)
                        .required("id")
                        .asString(),
                "failed");
        app.stripe.changeDispute(app.stripe.dispute(Providers.intent(paid()), 1000, "needs_response"), "lost", 400);
        Stream.of(
                        paid(),
                        paid("provider", "vipps", "currency", "NOK"),
                        approved(),
                        approved("provider", "vipps", "currency", "NOK"))
                .forEach(ApplicationTestBase::cancel);
        Providers.sendWebhooks();
        Providers.makeDue("%.check");
    }

    private static void publishEachKind() throws SQLException {
        String tenant = History.LARGE_TENANT;
        Providers.publish("user.signed_up", Map.of("userId", "user", "email", "user@example.com"));
        Providers.publish("mfa.required", Map.of("userId", "user", "action", "pay"));
        Providers.publish(
                "resource.published", Map.of("resourceId", "sauna", "tenantId", tenant, "title", "The sauna"));
        Providers.publish(
                "subscription.upgraded",
                Map.of(
                        "tenantId",
                        tenant,
                        "plan",
                        "plus",
                        "price",
                        Map.of("minor", 100, "currency", "NOK"),
                        "contactEmail",
                        "town@example.com"));
        Providers.allocateSeason(Providers.slot("field", "club@example.com"));
        Erasures.signicatNames("session");
        app.stripe.balance.add("stripe_fee", -40);
        app.sql("update eventbus.schedules set fired_until = now() - interval '1 day'");
        eventually(() -> assertThat(column("/api/bus/events?topic=cron.daily.06_00", "id"))
                .isNotEmpty());
        awaitQuiet();
    }

    /** The visits make every call that changes something, which {@link OverlapIT} requires of them. */
    private static void visit() throws Exception {
        List<Visitor> visitors = List.of(new Visitor(1, Environment.SANDBOX), new Visitor(2, Environment.SANDBOX));
        new PlatformVisit(visitors.get(1)).make();
        try (Receiver receiver = new Receiver().answering((request, normally) -> OperatorVisit.answerTo(request))) {
            List<OperatorVisit> operators = List.of(
                    new OperatorVisit(visitors.get(0), receiver, null),
                    new OperatorVisit(visitors.get(1), receiver, admin()));
            for (Action action : OperatorVisit.ACTIONS) {
                Crowd.each(Crowd.results(operators, operator -> operator.prepare(action)), Crowd.Task::run);
            }
        }
        awaitQuiet();
    }

    /** Held deliveries are not history, but they too must cost nothing while nothing happens to them. Both sizes have 1,000 endpoints. */
    private static void standStill(Costs costs, int bookings) throws Exception {
        app.sql("""
                insert into eventbus.subscribers (name, kind, order_per_topic, seen_at, paused)
                select 'endpoint.' || n, 'stored', false, 'infinity', true from generate_series(90001, 91000) n;
                insert into eventbus.subscriptions
                select topic, name, 0, 'infinity' from (select distinct topic from eventbus.subscriptions) topics, eventbus.subscribers where name like 'endpoint.9____';
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, state, generation)
                select nextval('eventbus.positions'), subscriber, event_seq, topic, ordering_key, 'held', 1
                from eventbus.outbox_deliveries, generate_series(1, least(1112, %1$d / 90)) where state = 'dead';
                analyze eventbus.subscribers, eventbus.subscriptions, eventbus.outbox_deliveries""".formatted(bookings));
        costs.of(
                "a tick",
                () -> eventually(
                        () -> assertThat(app.sql("select 1 from pg_stat_statements where query like '%as released%'"))
                                .isNotEmpty()));
        Costs many = new Costs(bookings);
        many.of("metrics", () -> assertThat(sandbox.get("/metrics").status()).isEqualTo(200));
        assertThat(many.sum("metrics", Costs.Cost::buffers))
                .as("the buffers that /metrics reads beside many endpoints")
                .isLessThan(20_000);
        app.sql("delete from eventbus.subscribers where name like 'endpoint.9____'");
        History.empty();
    }
}
