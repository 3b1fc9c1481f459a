package no.hendelse.it.app;

import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import no.hendelse.launcher.demo.BankFiles;
import no.hendelse.launcher.demo.Client;
import tools.jackson.databind.JsonNode;

/** A visitor's way through every call of the platform's API, from a booking to its payout. */
final class PlatformVisit {
    private final Visitor me;

    PlatformVisit(Visitor me) {
        this.me = me;
    }

    void make() {
        String paid = payAndRefund();
        decideOthers();
        readAbout(paid);
        invoiceAndPay();
        askForOwnData();
        correctTheBooks();
        closeTheDay();
    }

    private Client.Reply decide(String booking, String verb, int status) {
        Client.Reply reply = me.post("/api/bookings/" + booking + "/" + verb, "", status);
        assertThat(reply.text("id")).isEqualTo(booking);
        return reply;
    }

    private void awaitPaymentState(String booking, String state) {
        eventually(() -> assertThat(me.get("/api/bookings/" + booking).text("paymentState"))
                .isEqualTo(state));
    }

    /** Returns the path of its payment. */
    private String approve(String booking) {
        decide(booking, "approve", 200);
        awaitPaymentState(booking, "awaiting");
        return "/api/payments/"
                + me.awaitOwn("/api/payments?bookingId=" + booking, "bookingId", booking)
                        .required("id")
                        .asString();
    }

    private String payAndRefund() {
        String booking = me.book("stripe");
        String payment = approve(booking);
        app.stripe.pay("pi_" + booking);
        me.stripeSends(
                "payment_intent.succeeded", Map.of("id", "pi_" + booking, "amount_received", 2000, "currency", "usd"));
        awaitPaymentState(booking, "captured");
        me.post(payment + "/refunds", Map.of("amount", me.number), 202);
        me.awaitOwn(payment + "/refunds", "amount", String.valueOf(me.number));
        eventually(() -> assertThat(me.column("/api/ledger/entries?bookingId=" + booking, "amount"))
                .containsExactly("2000", String.valueOf(me.number)));
        me.post(payment + "/refunds", Map.of("amount", 100, "bankReference", "giro " + me.number), 202);
        assertThat(me.column(payment + "/refunds", "bankReference")).containsExactly("", "giro " + me.number);
        return booking;
    }

    private void decideOthers() {
        assertThat(decide(me.book("stripe"), "reject", 200).text("state")).isEqualTo("rejected");
        String booking = me.book("stripe");
        String payment = approve(booking);
        me.post(payment + "/simulate", Map.of("outcome", "failed"), 409);
        me.stripeSends("payment_intent.canceled", Map.of("id", "pi_" + booking));
        awaitPaymentState(booking, "failed");
        decide(booking, "pay", 202);
        assertThat(decide(booking, "cancel", 200).text("state")).isEqualTo("cancelled");
        if (!me.isLive()) {
            String simulated = me.book("simulator");
            me.post(approve(simulated) + "/simulate", Map.of("outcome", "failed"), 200);
            awaitPaymentState(simulated, "failed");
        }
    }

    private void readAbout(String booking) {
        me.awaitOwn("/api/notifications?bookingId=" + booking, "recipient", me.email());
        me.awaitOwn("/api/audit?bookingId=" + booking, "tenantId", me.name);
        me.awaitOwn("/api/accounting/statements?tenantId=" + me.name, "tenantId", me.name);
        List.of("/api/bookings", "/api/ledger/balances").forEach(me::listUnfiltered);
        String resource = me.get("/api/bookings/" + booking).text("resourceId");
        String feed = URI.create(me.post("/api/calendars", Map.of("tenantId", me.name, "resourceId", resource), 200)
                        .text("url"))
                .getPath();
        eventually(() -> assertThat(me.get(feed).body().replace("\r\n ", "")).contains(booking));
    }

    /** Live has no access point, so its documents wait for download. All the sellers share one account. */
    private void invoiceAndPay() {
        String seller = "/api/invoicing/sellers/" + me.name;
        me.put(seller, Invoicing.sellerDetails("name", me.name, "reason", me.name));
        assertThat(me.get(seller).text("name")).isEqualTo(me.name);
        String booking = me.post("/api/bookings", Invoicing.request("tenantId", me.name, "amount", me.number), 201)
                .text("id");
        decide(booking, "approve", 200);
        me.post("/api/invoicing/run", "", 202);
        JsonNode issued = me.awaitOwn("/api/invoices?bookingId=" + booking, "tenantId", me.name);
        String invoice = "/api/invoices/" + issued.required("id").asString();
        eventually(() -> assertThat(me.get(invoice).text("delivery")).isEqualTo(me.isLive() ? "waiting" : "delivered"));
        me.post(invoice + "/send", "", 409);
        String copies = "/api/notifications?order=desc&recipient=tenant:" + me.name;
        String kid = issued.required("kid").asString();
        eventually(() -> assertThat(me.get(copies).body()).contains(kid));
        String copy = me.column(copies, "body").stream()
                .filter(body -> body.contains(kid))
                .findFirst()
                .orElseThrow();
        assertThat(me.get(copy.substring(copy.indexOf("/invoices/"))).body())
                .contains(booking)
                .isEqualTo(me.get(invoice + ".xml").body());
        assertThat(me.post("/api/invoicing/bank-files", Invoicing.file(new BankFiles.Payment(kid, me.number)), 200)
                        .text("matched"))
                .isEqualTo("1");
        awaitPaymentState(booking, "captured");
        me.awaitOwn("/api/invoicing/payments?tenantId=" + me.name, "kid", kid);
        List.of("/invoices.csv", "/payments.csv")
                .forEach(file -> assertThat(me.get(seller + file).body().lines().skip(1))
                        .singleElement()
                        .asString()
                        .contains(kid));
    }

    private void askForOwnData() {
        Map<String, String> person = Map.of("email", me.email());
        String export = me.post("/api/gdpr/exports", person, 202).text("id");
        String erasure = me.post("/api/gdpr/erasures", person, 202).text("id");
        assertThat(me.post("/api/gdpr/requests/" + erasure + "/cancel", "", 200).text("id"))
                .isEqualTo(erasure);
        assertThat(me.get("/api/gdpr/requests/" + export).text("email")).isEqualTo(me.email());
        me.listUnfiltered("/api/gdpr/requests");
    }

    private void correctTheBooks() {
        List<Map<String, ?>> lines = List.of(
                Map.of("account", "losses", "debit", me.number),
                Map.of("account", "other:" + me.name, "credit", me.number));
        Client.Reply entry = me.command("/api/ledger/corrections", 201, "currency", "NOK", "lines", lines);
        assertThat(entry.text("reason")).isEqualTo(me.name);
        assertThat(entry.json().findValuesAsString("account")).containsExactly("losses", "other:" + me.name);
        me.command("/api/accounting/compared", 200);
    }

    /** Sandbox confirms its payouts by itself. In live, every other visitor withdraws the payout and the rest confirm it. */
    private void closeTheDay() {
        String day = LocalDate.of(2019, 1, me.number).toString();
        assertThat(me.post("/api/accounting/close", Map.of("day", day), 202).text("day"))
                .isEqualTo(day);
        eventually(() -> assertThat(me.get("/api/accounting/journals").body()).contains(day));
        me.get("/api/accounting/journals/" + day + ".csv?locale=nb-NO");
        String payouts = "/api/ledger/payouts?tenantId=" + me.name;
        String payout = "/api/ledger/payouts/"
                + me.awaitOwn(payouts, "tenantId", me.name).required("id").asString();
        boolean withdraws = me.isLive() && me.number % 2 == 0;
        if (withdraws) {
            me.command(payout + "/withdraw", 200);
        }
        me.post(
                payout + "/confirm",
                Map.of("bankReference", me.name, "alreadyPaid", !withdraws, "reason", me.name),
                me.isLive() && !withdraws ? 200 : 409);
        JsonNode ended = me.get(payouts).items().get(0);
        assertThat(ended.required(withdraws ? "withdrawnBecause" : "bankReference")
                        .asString())
                .startsWith(me.isLive() ? me.name : "sandbox-");
    }
}
