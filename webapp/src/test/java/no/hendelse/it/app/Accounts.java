package no.hendelse.it.app;

import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.approved;
import static no.hendelse.it.app.ApplicationTestBase.awaitQuiet;
import static no.hendelse.it.app.ApplicationTestBase.eventually;
import static no.hendelse.it.app.ApplicationTestBase.sandbox;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.launcher.demo.Client;

/** Sandbox's books, as an accountant drives and reads them. */
final class Accounts {

    private static final ZoneId BOOKS_ZONE = ZoneId.of("Europe/Oslo");

    private Accounts() {}

    /** A test that closes today would miss its own sales if the books' day ended while the test ran. */
    static void waitIfTheDayIsEnding() {
        await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(2))
                .until(() -> LocalTime.now(BOOKS_ZONE).isBefore(LocalTime.of(23, 59)));
    }

    static String today() {
        return LocalDate.now(BOOKS_ZONE).toString();
    }

    /** Returns the job's id. */
    static String close() {
        Client.Reply started = sandbox.post("/api/accounting/close", Map.of("day", today()));
        assertThat(started.status()).as(started.body()).isEqualTo(202);
        return started.text("jobId");
    }

    /** Waits for the close alone, and not for other work. */
    static void closeAndWait() {
        String job = close();
        eventually(() -> assertThat(sandbox.get("/api/bus/events/" + job).json().findValuesAsString("state"))
                .containsExactly("delivered"));
    }

    static void closeAndAwaitQuiet() {
        close();
        awaitQuiet();
    }

    /** Each one's tenant, amount, currency and state. */
    static List<String> payouts() {
        return sandbox.get("/api/ledger/payouts").items().stream()
                .map(payout -> Stream.of("tenantId", "amount", "currency", "state")
                        .map(field -> payout.required(field).asString())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    /** Sandbox confirms its own payouts, so this makes one to the tenant {@code a} as live's close would. Returns its path. */
    static String prepared(long amount) throws SQLException {
        return "/api/ledger/payouts/"
                + app.sql(
                                "insert into ledger.payouts (id, tenant_id, amount, currency, created_at) values (gen_random_uuid(), 'a', "
                                        + amount + ", 'NOK', now()) returning id")
                        .get(0);
    }

    /** Each account that is not at zero, with its balance and currency. */
    static List<String> balances() {
        return sandbox.get("/api/ledger/balances").items().stream()
                .filter(account -> account.required("balance").asLong() != 0)
                .map(account -> Stream.of("account", "balance", "currency")
                        .map(field -> account.required(field).asString())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    static Client.Reply correct(String debited, String credited, long amount, String... headers) {
        return sandbox.post(
                "/api/ledger/corrections",
                Map.of(
                        "reason", "as the bank has it",
                        "currency", "nok",
                        "lines",
                                List.of(
                                        Map.of("account", debited, "debit", amount),
                                        Map.of("account", credited, "credit", amount))),
                headers);
    }

    /** A booking of the tenant {@code a}, far in the future. */
    static String booked(String provider, long amount) {
        return approved(
                "tenantId",
                "a",
                "provider",
                provider,
                "currency",
                "NOK",
                "amount",
                amount,
                "start",
                "2099-03-01T10:00:00Z",
                "end",
                "2099-03-01T11:00:00Z");
    }

    static String paid(String provider, long amount) {
        String id = booked(provider, amount);
        Providers.pay(id);
        Providers.sendWebhooks();
        return id;
    }
}
