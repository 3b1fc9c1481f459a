package no.hendelse.it.app;

import static no.hendelse.it.app.Invoicing.book;
import static no.hendelse.it.app.Invoicing.file;
import static no.hendelse.it.app.Invoicing.invoiceOf;
import static no.hendelse.it.app.Invoicing.run;
import static no.hendelse.it.app.Invoicing.saveSeller;
import static no.hendelse.it.app.Invoicing.upload;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import no.hendelse.it.support.Browser;
import no.hendelse.launcher.demo.BankFiles;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From a bank's file to a paid booking, or to a person's decision. */
class BankFilesIT extends ApplicationTestBase {
    private String booking;

    @BeforeEach
    void anInvoiceOf1250Kroner() {
        saveSeller("north-town");
        booking = book();
        run();
    }

    private String paidAndStates() {
        JsonNode invoice = invoiceOf(booking);
        return invoice.required("paid") + " " + invoice.required("state").asString() + " " + state(booking);
    }

    @Test
    void partsPayTheInvoiceAndARepeatedFileChangesNothing() throws Exception {
        BankFiles.Payment part = Invoicing.payment(booking, 25_000);
        String first = file(part);

        assertThat(atOnce(4, i -> sandbox.post("/api/invoicing/bank-files", first)))
                .containsOnly(200);
        assertThat(upload(first.replace("\n", "\r\n"))).containsExactly(0, 0, 1);
        assertThat(paidAndStates()).isEqualTo("25000 partly_paid approved");
        assertThat(warnings()).isEmpty();
        assertThat(upload(BankFiles.ocr(1, Invoicing.ACCOUNT, Invoicing.PAY_DAY, List.of(part))))
                .containsExactly(0, 0, 1);
        assertThat(warnings())
                .singleElement()
                .asString()
                .contains("may be a copy", "venner, on which 1000.00 NOK is due");
        remedy("Dismiss");
        assertThat(upload(file(Invoicing.payment(booking, 50_000), Invoicing.payment(booking, 50_000))))
                .containsExactly(2, 0, 0);

        assertThat(paidAndStates()).isEqualTo("125000 paid paid");
        assertThat(sandbox.get("/api/invoicing/sellers/north-town/payments.csv?from=2026-12-15&until=2026-12-15")
                        .body()
                        .lines()
                        .skip(1))
                .map(line -> line.replaceFirst(",987654325,.*,86011117947,\\d*", ""))
                .containsExactly(
                        "2026-12-15,booked,,1,250.00,NOK",
                        "2026-12-15,dismissed,suspected_duplicate,1,250.00,NOK",
                        "2026-12-15,booked,,1,500.00,NOK",
                        "2026-12-15,booked,,1,500.00,NOK");
        assertThat(sandbox.get("/api/ledger/entries").items()).isEmpty();
    }

    @Test
    void aWrongFileIsRefusedWhole() {
        String cut = BankFiles.ocr(
                        1, Invoicing.ACCOUNT, Invoicing.PAY_DAY, List.of(Invoicing.payment(booking, 125_000)))
                .substring(0, 5 * 81);

        assertProblem(sandbox.post("/api/invoicing/bank-files", cut), 400, "Line 5 is the last");
        assertProblem(sandbox.post("/api/invoicing/bank-files", "{}"), 400, "neither camt.054");

        assertThat(sandbox.get("/api/invoicing/payments").items()).isEmpty();
    }

    @Test
    void aKidCountsOnlyOnItsOwnAccountAndAPersonNamesTheInvoiceOfAnUnknownOne() throws Exception {
        assertThat(upload(BankFiles.camt(
                        "1", "12345678903", Invoicing.PAY_DAY, List.of(Invoicing.payment(booking, 125_000)))))
                .containsExactly(0, 1, 0);
        assertThat(warnings()).singleElement().asString().contains("No seller has that account");
        remedy("Dismiss");
        assertThat(upload(file(new BankFiles.Payment("12345674", 125_000)))).containsExactly(0, 1, 0);

        Browser browser = admin();
        Document preview = browser.follow(browser.open(address("", "")), ".remedy:matchesOwn(Book by number)");
        Document refused = browser.confirm(preview, "2");
        assertThat(refused.text()).contains("No invoice to the account 86011117947 has the number or KID '2'");
        browser.confirm(refused, " 1 ");
        awaitQuiet();

        assertThat(paidAndStates()).isEqualTo("125000 paid paid");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void whatAnOverpaymentLeavesGoesOnWaitingAndItsRepaymentUnpaysNothing() throws Exception {
        assertThat(upload(file(Invoicing.payment(booking, 130_000)))).containsExactly(0, 1, 0);
        assertThat(paidAndStates()).isEqualTo("0 open approved");
        remedy("Book on invoice 1");
        assertThat(warnings()).singleElement().asString().startsWith("The payment of 50.00 NOK");

        upload(file(Invoicing.payment(booking, -5000)));
        assertThat(warnings()).hasSize(2).noneMatch(text -> text.contains("Book on invoice 1"));
        remedy("They cancel out");

        assertThat(paidAndStates()).isEqualTo("125000 paid paid");
        assertThat(column("/api/invoicing/payments", "amount")).containsExactly("125000", "5000", "-5000");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aReversalWaitsForAPersonAndABackfillDoesNotUndoIt() throws Exception {
        upload(file(Invoicing.payment(booking, 125_000)));

        assertThat(upload(file(Invoicing.payment(booking, -125_000)))).containsExactly(0, 1, 0);
        assertThat(paidAndStates()).isEqualTo("125000 paid paid");
        remedy("Book on invoice 1");
        backfill("bookings", "*");

        assertThat(paidAndStates()).isEqualTo("0 open approved");
    }

    @Test
    void onePaymentThatNamesTwoInvoicesInItsMessageSettlesBoth() throws Exception {
        String second = book("amount", 50_000);
        run();

        upload(file(new BankFiles.Payment("", 175_000))
                .replace("<RmtInf>", "<RmtInf><Ustrd>Faktura 1 og 2, fra Kari</Ustrd>"));
        assertThat(app.dump("SANDBOX")).doesNotContain("Kari");
        remedy("Book on invoice 2");
        remedy("Book on invoice 1");

        assertThat(List.of(state(booking), state(second))).containsOnly("paid");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aPaidBookingThatIsCancelledIsOwedToItsBuyer() throws Exception {
        upload(file(Invoicing.payment(booking, 125_000)));

        cancel(booking);
        awaitQuiet();

        assertThat(warnings()).singleElement().asString().contains("north-town owes 1250.00 NOK to Čáhcesuolu");
        remedy("Record the repayment");
        assertThat(paidAndStates()).isEqualTo("0 credited cancelled");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void anOverdueInvoiceFiresOneEventButNotWhileItsPaymentWaits() throws Exception {
        upload(file(Invoicing.payment(booking, 130_000)));
        Invoicing.letDueDatePass(booking);
        run();
        assertThat(column("/api/bus/events?topic=invoice.overdue", "id")).isEmpty();
        remedy("Dismiss");

        run();
        run();

        assertThat(column("/api/bus/events?topic=invoice.overdue", "key"))
                .containsExactly(invoiceOf(booking).required("id").asString());
        assertThat(paidAndStates()).isEqualTo("0 overdue approved");
    }
}
