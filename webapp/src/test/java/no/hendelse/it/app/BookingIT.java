package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class BookingIT extends ApplicationTestBase {
    @Test
    void aSimulatedPaymentReachesEverySubscriber() {
        String id = approved("provider", "simulator", "currency", "NOK");
        simulate(id, "failed");
        simulate(id, "captured");
        assertThat(simulate(id, "captured").status()).isEqualTo(200);
        awaitQuiet();

        assertThat(state(id)).isEqualTo("paid");
        assertThat(entries(id))
                .singleElement()
                .satisfies(
                        entry -> assertThat(entry.required("lines").toString()).isEqualTo("""
                [{"account":"receivable:simulator","debit":2000,"credit":0},{"account":"payable:north-town","debit":0,"credit":2000}]"""));
        assertThat(column("/api/ledger/balances", "balance")).containsExactly("-2000", "2000");
        assertThat(column("/api/notifications?bookingId=" + id, "topic"))
                .containsExactly("booking.created", "booking.approved", "payment.failed", "payment.captured");
        assertThat(column("/api/notifications?bookingId=" + id, "recipient")).containsOnly("booker@example.com");
        assertThat(column("/api/audit?bookingId=" + id, "topic"))
                .containsExactly("booking.created", "payment.created", "payment.intent.created", "payment.failed");
        assertProblem(simulate(id, "failed"), 409, "captured");
    }

    @Test
    void ofTwentyOverlappingRequestsOneWins() {
        assertThat(atOnce(
                        20,
                        i -> sandbox.post(
                                "/api/bookings",
                                booking("resourceId", "sauna", "start", "2027-03-01T10:" + (10 + i) + ":00Z"))))
                .containsOnly(201, 409)
                .containsOnlyOnce(201);

        assertThat(sandbox.post("/api/bookings", booking("resourceId", "sauna", "tenantId", "other"))
                        .status())
                .isEqualTo(201);
        assertThat(sandbox.post(
                                "/api/bookings",
                                booking(
                                        "resourceId",
                                        "sauna",
                                        "start",
                                        "2027-03-01T11:00:00Z",
                                        "end",
                                        "2027-03-01T12:00:00Z"))
                        .status())
                .isEqualTo(201);
    }

    @Test
    void aRejectionIsFinalAndFreesTheSlot() {
        String id =
                sandbox.post("/api/bookings", booking("resourceId", "sauna")).text("id");

        assertThat(sandbox.post("/api/bookings/" + id + "/reject", "").text("state"))
                .isEqualTo("rejected");

        assertProblem(sandbox.post("/api/bookings/" + id + "/approve", ""), 409, "rejected");
        assertThat(sandbox.post("/api/bookings", booking("resourceId", "sauna")).status())
                .isEqualTo(201);
        awaitQuiet();
        assertThat(column("/api/audit?bookingId=" + id, "topic"))
                .containsExactly("booking.created", "booking.rejected");
        assertThat(column("/api/notifications?bookingId=" + id, "topic")).endsWith("booking.rejected");
    }

    @Test
    void ofTenDecisionsAtOnceOneCounts() {
        String id = sandbox.post("/api/bookings", booking()).text("id");

        assertThat(atOnce(10, i -> sandbox.post("/api/bookings/" + id + (i % 2 == 0 ? "/approve" : "/reject"), "")))
                .containsOnly(200, 409)
                .containsOnlyOnce(200);
    }

    @Test
    void anIdempotencyKeyMakesOneBooking() {
        Map<String, Object> request = booking();
        String key = UUID.randomUUID().toString();

        assertThat(atOnce(10, i -> sandbox.post("/api/bookings", request, "Idempotency-Key", key)))
                .containsOnly(201);

        assertThat(column("/api/bookings", "id"))
                .containsExactly(sandbox.post("/api/bookings", request, "Idempotency-Key", key)
                        .text("id"));
        assertThat(column("/api/bus/events?topic=booking.created", "id")).hasSize(1);
        assertProblem(sandbox.post("/api/bookings", booking(), "Idempotency-Key", key), 422, "Idempotency-Key");
    }

    @Test
    void inputAsPeopleTypeItGivesTheCleanResult() {
        Client.Reply reply = sandbox.post(
                "/api/bookings",
                "\uFEFF"
                        + JsonMapper.shared()
                                .writeValueAsString(booking(
                                        "currency",
                                        " nok ",
                                        "provider",
                                        "Simulator ",
                                        "start",
                                        "2027-03-01 11:00+0100",
                                        "resourceId",
                                        "\u00a0Ga\u030ard\u00a01 "))
                        + "\r\n");

        assertThat(Stream.of("currency", "provider", "start", "resourceId").map(reply::text))
                .containsExactly("NOK", "simulator", "2027-03-01T10:00:00Z", "Gård 1");
    }

    @Test
    void badInputIsRefusedByNameAndStoresNothing() {
        List.of(
                        List.of("amount", 12.5),
                        List.of("amount", "12"),
                        List.of("amount", 0),
                        List.of("amount", BigInteger.TEN.pow(30)),
                        List.of("currency", "kroner"),
                        List.of("currency", "XAU"),
                        List.of("start", "2027-03-01T10:00:00"),
                        List.of("end", "2027-03-01T09:00:00Z"),
                        List.of("email", "nobody"),
                        List.of("provider", "cash"),
                        List.of("tenantId", "a\0b"),
                        List.of("tenantId", " "),
                        List.of("resourceId", "x".repeat(501)),
                        List.of("colour", "red"))
                .forEach(change -> assertProblem(
                        sandbox.post("/api/bookings", booking(change.toArray())), 400, (String) change.get(0)));
        assertProblem(
                sandbox.post("/api/bookings/" + UUID.randomUUID() + "/approve", Map.of("amount", 1)), 400, "amount");
        assertProblem(sandbox.post("/api/bookings", "{"), 400, "not valid JSON");
        assertProblem(sandbox.post("/api/bookings", ""), 400, "tenantId is missing");
        assertProblem(sandbox.get("/api/bookings/" + UUID.randomUUID()), 404, "no booking");
        assertProblem(sandbox.get("/api/payments?bookingId=7"), 400, "bookingId");
        assertProblem(sandbox.get("/api/payments?booking=7"), 400, "booking is not a known parameter");
        assertProblem(sandbox.get("/api/bookings?limit=1001"), 400, "limit");
        assertProblem(sandbox.post("/api/bookings", " ".repeat((1 << 20) + 1)), 413, "limit");
        assertThat(column("/api/bookings", "id")).isEmpty();
    }

    @Test
    void aProviderThatCannotCompleteAPaymentIsRefused() {
        assertProblem(app.live.post("/api/bookings", booking("provider", "simulator")), 400, "only in sandbox");
        assertProblem(simulate(approved(), "captured"), 409, "only a simulator payment");
    }

    @Test
    void listsComeInPagesEitherWay() {
        IntStream.range(0, 3).forEach(i -> sandbox.post("/api/bookings", booking()));
        awaitQuiet();

        for (String list : List.of("/api/bookings", "/api/bus/events", "/api/bus/deliveries", "/api/bus/topics")) {
            List<JsonNode> all = sandbox.get(list).items();
            List<JsonNode> backwards = paged(list + "?limit=1&order=desc");
            Collections.reverse(backwards);
            assertThat(paged(list + "?limit=2"))
                    .hasSizeGreaterThan(2)
                    .isEqualTo(all)
                    .isEqualTo(backwards);
        }
    }

    private static List<JsonNode> paged(String path) {
        Client.Reply page = sandbox.get(path);
        List<JsonNode> items = new ArrayList<>(page.items());
        while (page.json().hasNonNull("next")) {
            page = sandbox.get(path + "&cursor=" + page.text("next"));
            items.addAll(page.items());
        }
        return items;
    }

    @Test
    void theDatabaseRefusesToChangeOrUnbalanceTheBooks() {
        simulate(approved("provider", "simulator"), "captured");
        awaitQuiet();

        Stream.of(
                        "update ledger.lines set debit = debit",
                        "delete from ledger.entries",
                        "truncate ledger.lines",
                        "delete from audit.records")
                .forEach(change -> assertThatThrownBy(() -> app.sql(change)).hasMessageContaining("append-only"));
        assertThatThrownBy(() -> app.sql("insert into ledger.lines select id, 'extra', 5, 0 from ledger.entries"))
                .hasMessageContaining("does not balance");
    }

    @Test
    void handlingTheSameEventsAgainChangesNothing() throws SQLException {
        String id = approved("provider", "simulator");
        simulate(id, "failed");
        simulate(id, "captured");
        awaitQuiet();
        Supplier<List<String>> seen = () -> Stream.of(
                        "/api/bookings/",
                        "/api/payments?bookingId=",
                        "/api/ledger/entries?bookingId=",
                        "/api/notifications?bookingId=",
                        "/api/audit?bookingId=")
                .map(path -> sandbox.get(path + id).body())
                .toList();
        List<String> before = seen.get();

        app.sql(
                "update eventbus.outbox_deliveries set state = 'dead', died_at = now(), settled_at = null, alarmed = true");
        assertThat(sandbox.post("/platform/event-bus/replay", Map.of("all", true))
                        .text("replayed"))
                .isEqualTo("20");
        awaitQuiet();

        assertThat(column("/api/bus/deliveries", "state")).hasSize(20).containsOnly("delivered");
        assertThat(app.mail.getReceivedMessages()).hasSize(4);
        assertThat(seen.get()).isEqualTo(before);
    }
}
