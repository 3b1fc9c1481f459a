package no.hendelse.it.app;

import static no.hendelse.it.app.Invoicing.book;
import static no.hendelse.it.app.Invoicing.buyer;
import static no.hendelse.it.app.Invoicing.file;
import static no.hendelse.it.app.Invoicing.invoiceOf;
import static no.hendelse.it.app.Invoicing.request;
import static no.hendelse.it.app.Invoicing.run;
import static no.hendelse.it.app.Invoicing.saveSeller;
import static no.hendelse.it.app.Invoicing.upload;
import static no.hendelse.it.app.Invoicing.xml;
import static no.hendelse.it.support.PeppolRules.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Tour;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From a booking to an issued document. */
class InvoicesIT extends ApplicationTestBase {
    @BeforeEach
    void northTownSells() {
        assertThat(saveSeller("north-town", "email", "accounts@example.com").text("account"))
                .isEqualTo(Invoicing.ACCOUNT);
    }

    private static List<String> documents(String field) {
        return column("/api/invoices?tenantId=north-town", field);
    }

    @Test
    void aRunGivesEachBuyerOneInvoiceForTheBookingsThatHaveEndedAndTheSellerACopy() throws Exception {
        String first = book("resourceId", "Hall <A>");
        book(
                "amount",
                11_201,
                "vat",
                12,
                "buyer",
                buyer("reference", "Ski"),
                "start",
                "2026-11-01T22:00:00Z",
                "end",
                "2026-11-01T23:00:00Z");
        book("buyer", buyer("organisationNumber", "NO958935420MVA"), "vat", "exempt", "end", "2026-11-03T00:00:00Z");
        book("start", "2099-01-01T10:00:00Z", "end", "2099-01-01T11:00:00Z");
        cancel(book());
        sandbox.post("/api/bookings", request());

        run();
        run();

        assertThat(documents("number")).containsExactly("1", "2");
        assertThat(documents("amount")).containsExactly("136201", "125000");
        assertThat(documents("vatAmount")).containsExactly("26200", "0");
        String xml = xml(invoiceOf(first));
        assertThat(values(xml, "//*:Description"))
                .hasSize(2)
                .endsWith("Tid: 02.11.2026 18:00 til 02.11.2026 19:00. Sted: Hall <A>");
        assertThat(values(xml, "//*:InvoiceLine//*:EndDate")).containsExactly("2026-11-01", "2026-11-02");
        assertThat(values(xml, "//*:BuyerReference | //*:Note")).containsExactly("Handball", "Deres referanse: Ski");
        assertThat(values(xml, "//*:PaymentMeans//*[not(*)]"))
                .containsExactly("30", invoiceOf(first).required("kid").asString(), Invoicing.ACCOUNT);
        String copy = column("/api/notifications?recipient=accounts@example.com&order=desc&limit=2", "body").stream()
                .filter(body -> body.contains("invoice 1 "))
                .findFirst()
                .orElseThrow();
        assertThat(new Client(copy.substring(copy.indexOf("http")), "no token")
                        .get("")
                        .body())
                .isEqualTo(xml);
        assertThat(app.mail.getReceivedMessagesForDomain("accounts@example.com"))
                .hasSize(2);
        assertThat(sandbox.get("/api/payments").items()).isEmpty();
        assertThat(sandbox.get("/api/ledger/entries").items()).isEmpty();
    }

    @Test
    void whatCouldNotBeInvoicedIsRefusedAsItComesIn() {
        saveSeller("small-club", "vatRegistered", false);
        Map<Map<String, Object>, String> refusals = Map.of(
                request("tenantId", "nobody"), "the tenant nobody has none",
                request("tenantId", "small-club"), "vat must be exempt",
                request("currency", "EUR"), "takes only the currency NOK",
                request("vat", null), "vat is missing",
                request("buyer", buyer("organisationNumber", "987654326")),
                        "buyer.organisationNumber '987654326' has a wrong check digit",
                request("buyer", buyer("name", "\u0001")), "buyer.name must have a letter",
                request("provider", "simulator"), "only for the provider invoice");

        refusals.forEach((request, detail) -> assertProblem(sandbox.post("/api/bookings", request), 400, detail));

        assertThat(sandbox.get("/api/bookings").items()).isEmpty();
        assertProblem(
                saveSeller("other", "account", "8601.11.17948"),
                400,
                "account '8601.11.17948' has a wrong check digit");
        assertProblem(saveSeller("other", "vatRegistered", null), 400, "vatRegistered is missing");
        assertProblem(sandbox.post("/api/invoicing/run", Map.of("until", "2099-01-01")), 400, "until has not begun");
    }

    @Test
    void aMonthlySellerBillsWhenTheMonthIsOver() {
        saveSeller("north-town", "billing", "Monthly", "nextNumber", 1000);
        book();
        book("start", "2026-11-30T22:00:00Z", "end", "2026-11-30T23:00:00Z");
        book("start", "2026-12-01T10:00:00Z", "end", "2026-12-01T11:00:00Z");

        sandbox.post("/api/invoicing/run", Map.of("until", "2026-11-29"));
        awaitQuiet();
        assertThat(documents("number")).isEmpty();
        sandbox.post("/api/invoicing/run", Map.of("until", "2026-12-02"));
        awaitQuiet();

        assertThat(documents("number")).containsExactly("1000");
        assertThat(documents("amount")).containsExactly("250000");
    }

    @Test
    void aCancellationGivesACreditNoteAndTheInvoiceStaysAsItWasIssued() throws Exception {
        String kept = book();
        String cancelled = book("amount", 50_000);
        run();
        String issued = xml(invoiceOf(kept));
        saveSeller("north-town", "name", "A new name");

        cancel(cancelled);
        awaitQuiet();

        JsonNode credit =
                sandbox.get("/api/invoices?bookingId=" + cancelled).items().get(1);
        assertThat(values(xml(credit), "/*:CreditNote/*:ID | //*:InvoiceDocumentReference/*:ID | //*:PayableAmount"))
                .containsExactly("2", "1", "500.00");
        assertThat(xml(invoiceOf(kept))).isEqualTo(issued);
        assertThat(upload(file(Invoicing.payment(kept, 125_000)))).containsExactly(1, 0, 0);
        assertThat(List.of(state(kept), state(cancelled))).containsExactly("paid", "cancelled");
        assertThat(sandbox.get("/api/invoicing/sellers/north-town/invoices.csv?locale=nb")
                        .body()
                        .lines())
                .map(line -> line.replaceAll("\\d{4}-\\d\\d-\\d\\d|\\d{13}", "*"))
                .containsExactly(
                        "\uFEFFdate;kind;number;credits;buyer_organisation_number;buyer;kid;due_date;vat_code;net;vat;gross;currency",
                        "*;invoice;1;;987654325;Čáhcesuolu ŋđŧžš <IL> & venner;*;*;3;1400,00;350,00;1750,00;NOK",
                        "*;credit_note;2;1;987654325;Čáhcesuolu ŋđŧžš <IL> & venner;;;3;-400,00;-100,00;-500,00;NOK");
        Stream.of(
                        "update invoicing.documents set xml = ''",
                        "delete from invoicing.documents",
                        "update invoicing.invoices set amount = 1")
                .forEach(change -> assertThatThrownBy(() -> app.sql(change)).hasMessageContaining("never changes"));
        assertProblem(saveSeller("north-town", "nextNumber", 10), 409, "nextNumber is 3");
        assertProblem(
                saveSeller("north-town", "organisationNumber", "958935420"),
                409,
                "organisationNumber must stay 123456785");
    }

    @Test
    void aSellersBadDataShowsOnTheOverviewAndStopsNoOtherSeller() throws Exception {
        Stream.of("deregistered", "broken").forEach(tenant -> {
            saveSeller(tenant);
            book("tenantId", tenant);
        });
        saveSeller("deregistered", "vatRegistered", false);
        app.sql("update invoicing.sellers set terms = '{}' where tenant_id = 'broken'");
        Providers.publish(
                "season.allocation.computed",
                Map.of("seasonId", "autumn", "tenantId", "unknown", "slots", List.of(Invoicing.slot("pitch"))));
        Providers.allocateSeason(
                Invoicing.slot("pitch"), Invoicing.slot("track"), Providers.slot("free", "club@example.com"));

        run();

        assertThat(column("/api/invoices", "amount")).containsExactly("20000");
        assertThat(String.join("\n", warnings()))
                .contains(
                        "unknown has 1 booking to invoice, and no seller",
                        "deregistered is not registered for VAT",
                        "did not issue all the invoices of broken");
        Stream.of("unknown", "broken").forEach(Invoicing::saveSeller);
        remedy("Invoice without VAT");
        remedy("Run again");
        assertThat(warnings()).isEmpty();
        assertThat(column("/api/invoices?tenantId=deregistered", "vatAmount")).containsExactly("0");
        Invoicing.assertWholeSeries();
    }

    @Test
    void aSellerWhoseCancellationWaitsIsLeftOut() throws Exception {
        String booking = book();
        awaitQuiet();
        sandbox.post("/api/bus/subscribers/invoicing/pause", "");
        try {
            cancel(booking);
            Invoicing.startRun();
            eventually(() ->
                    assertThat(warnings()).anyMatch(text -> text.contains("invoicing had not handled all its events")));
        } finally {
            sandbox.post("/api/bus/subscribers/invoicing/resume", "");
        }

        remedy("Run again");

        assertThat(documents("number")).isEmpty();
        assertThat(warnings()).isEmpty();
    }

    @Test
    void afterARestoreNoNumberIsGivenOutUntilTheBooksAreCompared() throws Exception {
        String invoiced = book();
        run();
        app.sql("update platform.known_database set identity = 'restored'");
        book();
        cancel(invoiced);

        run();
        assertThat(documents("number")).containsExactly("1");
        assertThat(saveSeller("north-town", "nextNumber", 5).status()).isEqualTo(200);
        remedy("I have compared them");
        run();

        assertThat(documents("number")).containsExactly("1", "5", "6");
        assertThat(documents("state")).containsExactly("credited", "issued", "open");
    }

    @Test
    void anErasureKeepsIssuedDocumentsUntilTheLawLetsThemGoAndSaysSo() throws Exception {
        String invoiced = book("email", Erasures.EMAIL, "buyer", buyer("reference", Erasures.NAME));
        book(
                "email",
                Erasures.EMAIL,
                "buyer",
                buyer("reference", Erasures.NAME),
                "start",
                "2099-01-01T10:00:00Z",
                "end",
                "2099-01-01T11:00:00Z");
        Providers.allocateSeason(
                Invoicing.slot("pitch", "email", Erasures.EMAIL, "buyer", buyer("reference", Erasures.NAME)));
        saveSeller("north-town", "email", Erasures.EMAIL);
        run();
        String issued = xml(invoiceOf(invoiced));
        assertThat(issued).contains("pitch");

        Erasures.erase();
        run();

        assertThat(sandbox.get("/api/gdpr/requests")
                        .items()
                        .get(0)
                        .at("/retained/invoicing")
                        .asString())
                .startsWith("1 issued document keeps its buyer and reference until "
                        + (LocalDate.parse(invoiceOf(invoiced)
                                                .required("issueDate")
                                                .asString())
                                        .getYear()
                                + 5) + "-12-31");
        assertThat(xml(invoiceOf(invoiced))).isEqualTo(issued).contains(Erasures.NAME);
        cancel(invoiced);
        awaitQuiet();
        assertThat(values(
                        xml(sandbox.get("/api/invoices?order=desc").items().get(0)),
                        "/*:CreditNote/*:BuyerReference | //*:Note"))
                .containsExactly(Invoicing.CLUB);
        app.sql("""
                alter table invoicing.documents disable trigger unchanged;
                update invoicing.documents set keep_until = current_date - 2;
                alter table invoicing.documents enable trigger unchanged""");
        run();
        assertThat(xml(invoiceOf(invoiced))).contains("\"status\":410");
        Erasures.assertNoTrace();
    }

    @Test
    void theTourInTheDocsEndsAtAPaidBooking() throws Exception {
        Path home = Checkout.scratch("invoicing-tour");
        Files.createDirectories(home);
        Files.writeString(
                home.resolve("services.env"), "HENDELSE_SANDBOX_TOKEN=" + app.settings.require("SANDBOX_TOKEN") + "\n");

        String printed = Tour.take("docs/application/invoicing.md", home, app.settings.port());

        assertThat(printed).contains("<cbc:PayableAmount currencyID=\"NOK\">1250.00<", "\"matched\":1");
        assertThat(printed.lines()).last().asString().contains("\"state\":\"paid\",\"paymentState\":\"captured\"");
    }
}
