package no.hendelse.it.app;

import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.awaitQuiet;
import static no.hendelse.it.app.ApplicationTestBase.sandbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.catalog.CheckDigits;
import no.hendelse.launcher.demo.BankFiles;
import no.hendelse.launcher.demo.Client;
import tools.jackson.databind.JsonNode;

/** The steps from a seller to a paid invoice, in sandbox. */
final class Invoicing {
    static final String ACCOUNT = "86011117947";
    static final String CLUB = "987654325";
    static final LocalDate PAY_DAY = LocalDate.of(2026, 12, 15);

    private Invoicing() {}

    private static Map<String, Object> with(Map<String, Object> usual, Object... changes) {
        Map<String, Object> all = new HashMap<>(usual);
        for (int i = 0; i < changes.length; i += 2) {
            all.put((String) changes[i], changes[i + 1]);
        }
        return all;
    }

    static Map<String, Object> sellerDetails(Object... changes) {
        return with(
                Map.of(
                        "name",
                        "Guovdageainnu suohkan & <Co> AS",
                        "organisationNumber",
                        "123 456 785",
                        "vatRegistered",
                        true,
                        "account",
                        "8601.11.17947",
                        "address",
                        Map.of("street", "Bredbuktnesveien 6", "postalCode", "9520", "city", "Guovdageaidnu")),
                changes);
    }

    static Client.Reply saveSeller(String tenant, Object... changes) {
        return sandbox.put("/api/invoicing/sellers/" + tenant, sellerDetails(changes));
    }

    static Map<String, Object> buyer(Object... changes) {
        return with(
                Map.of(
                        "name",
                        "Čáhcesuolu ŋđŧžš <IL> & venner",
                        "organisationNumber",
                        "987 654 325",
                        "reference",
                        "Handball"),
                changes);
    }

    /** The organisation numbers that are valid, in rising order. */
    static Stream<String> organisations() {
        return IntStream.iterate(900_000_000, number -> number + 1)
                .mapToObj(String::valueOf)
                .filter(CheckDigits::passesMod11);
    }

    /** A request for 1,250 NOK with 25% VAT, for an hour that has ended. */
    static Map<String, Object> request(Object... changes) {
        return with(
                ApplicationTestBase.booking(
                        "provider",
                        "invoice",
                        "currency",
                        "NOK",
                        "amount",
                        125_000,
                        "vat",
                        "25",
                        "buyer",
                        buyer(),
                        "start",
                        "2026-11-02T17:00:00Z",
                        "end",
                        "2026-11-02T18:00:00Z"),
                changes);
    }

    /** Books and approves, and does not wait. */
    static String book(Object... changes) {
        Client.Reply booked = sandbox.post("/api/bookings", request(changes));
        assertThat(booked.status()).as(booked.body()).isEqualTo(201);
        assertThat(sandbox.post("/api/bookings/" + booked.text("id") + "/approve", "")
                        .status())
                .isEqualTo(200);
        return booked.text("id");
    }

    /** A season's slot for 100 NOK with no VAT, for an hour that has ended. */
    static Map<String, Object> slot(String resource, Object... changes) {
        return with(
                Map.of(
                        "resourceId",
                        resource,
                        "email",
                        "club@example.com",
                        "start",
                        "2026-11-02T17:00:00Z",
                        "end",
                        "2026-11-02T18:00:00Z",
                        "price",
                        Map.of("minor", 10_000, "currency", "NOK"),
                        "vat",
                        "exempt",
                        "buyer",
                        buyer()),
                changes);
    }

    static void startRun() {
        assertThat(sandbox.post("/api/invoicing/run", "").status()).isEqualTo(202);
    }

    static void run() {
        startRun();
        awaitQuiet();
    }

    /** The booking's invoice, as it is now. */
    static JsonNode invoiceOf(String booking) {
        return sandbox.get("/api/invoices?bookingId=" + booking).items().get(0);
    }

    static String xml(JsonNode document) {
        return sandbox.get("/api/invoices/" + document.required("id").asString() + ".xml")
                .body();
    }

    static BankFiles.Payment payment(String booking, long amount) {
        return new BankFiles.Payment(invoiceOf(booking).required("kid").asString(), amount);
    }

    /** A camt.054 file with an id of its own. */
    static String file(BankFiles.Payment... payments) {
        return BankFiles.camt(UUID.randomUUID().toString(), ACCOUNT, PAY_DAY, List.of(payments));
    }

    /** Waits for what follows, and returns how many payments were matched, unmatched and duplicates. */
    static List<Integer> upload(String file) {
        Client.Reply reply = sandbox.post("/api/invoicing/bank-files", file);
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        awaitQuiet();
        return Stream.of("matched", "unmatched", "duplicates")
                .map(count -> reply.json().required(count).asInt())
                .toList();
    }

    static void letDueDatePass(String booking) throws SQLException {
        app.sql("""
                alter table invoicing.invoices disable trigger unchanged;
                update invoicing.invoices set due_date = current_date - 2 where id = '%s';
                alter table invoicing.invoices enable trigger unchanged""".formatted(invoiceOf(booking).required("id").asString()));
    }

    /** No gap and no repeat in any series, and each booking that stands is billed once, for its price. */
    static void assertWholeSeries() throws SQLException {
        assertThat(
                        app.sql(
                                "select tenant_id from invoicing.invoices group by 1 having min(number) <> 1 or max(number) <> count(distinct number) or max(number) <> count(*)"))
                .as("the series with a gap or a repeat")
                .isEmpty();
        assertThat(app.sql("""
                select concat_ws(' ', tenant_id, buyer::json ->> 'organisationNumber', sum(case when credits is null then amount else -amount end))
                from invoicing.invoices group by tenant_id, buyer::json ->> 'organisationNumber'"""))
                .filteredOn(sum -> !sum.endsWith(" 0"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(app.sql("""
                        select concat_ws(' ', tenant_id, billing::json #>> '{buyer,organisationNumber}', sum(amount)) from booking.bookings
                        where state in ('APPROVED', 'PAID') and billing is not null group by tenant_id, billing::json #>> '{buyer,organisationNumber}'"""));
    }
}
