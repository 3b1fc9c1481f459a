package no.hendelse.launcher.demo;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A sports club that is invoiced for its hours, and a bank that reports its payments. One payment has a mistyped KID, and the access point has an outage. */
final class ClubStory {
    private static final String TENANT = "north-town";
    private static final String ACCOUNT = "86011117947";

    /** The access point is away on some of each run of this many days, which opens the breaker of the subscriber {@code peppol}. */
    private static final int DAYS_BETWEEN_OUTAGES = 30;

    private static final List<String> CLUBS = List.of("987654325", "900000006", "900000014", "900000022", "900000030");

    private final Client client;
    private final StandIn accessPoint;
    private boolean hasToldOfPayment;
    private int days;

    ClubStory(Client client, StandIn accessPoint) {
        this.client = client;
        this.accessPoint = accessPoint;
    }

    /** Each call plays one day: the bank reports yesterday's payments, the club trains, and the batch runs. */
    void playDay() {
        if (days++ == 0) {
            client.put(
                    "/api/invoicing/sellers/" + TENANT,
                    Map.of(
                            "name",
                            "North Town",
                            "organisationNumber",
                            "123 456 785",
                            "vatRegistered",
                            true,
                            "account",
                            ACCOUNT,
                            "address",
                            Map.of("street", "Rådhusgata 1", "postalCode", "9008", "city", "Tromsø")));
        }
        pay();
        int day = days % DAYS_BETWEEN_OUTAGES;
        accessPoint.use(
                day >= 4 && day < 10
                        ? (request, normally) -> new StandIn.Answer(503, Map.of())
                        : StandIn.Network.SOUND);
        CLUBS.stream()
                .limit(day == 4 ? CLUBS.size() : 1)
                .forEach(club -> Stream.of("exempt", "25").forEach(vat -> book(club, vat)));
        client.post("/api/invoicing/run", Map.of());
    }

    private void book(String club, String vat) {
        Instant start = Instant.now()
                .truncatedTo(ChronoUnit.HOURS)
                .minus(Duration.ofHours(ThreadLocalRandom.current().nextInt(48, 24 * 30)));
        Client.Reply booked = client.post(
                "/api/bookings",
                Map.of(
                        "tenantId",
                        TENANT,
                        "resourceId",
                        vat.equals("exempt") ? "club-hall" : "function-room",
                        "email",
                        "club@example.com",
                        "start",
                        start.toString(),
                        "end",
                        start.plus(Duration.ofHours(1)).toString(),
                        "amount",
                        62_500,
                        "currency",
                        "NOK",
                        "provider",
                        "invoice",
                        "vat",
                        vat,
                        "buyer",
                        Map.of("name", "Example Sports Club", "organisationNumber", club, "reference", "Handball")));
        if (booked.status() == 201) {
            client.post("/api/bookings/" + booked.text("id") + "/approve", "");
        }
    }

    private void pay() {
        List<BankFiles.Payment> payments = new ArrayList<>();
        for (JsonNode invoice : client.get("/api/invoices?order=desc&limit=10&tenantId=" + TENANT)
                .items()) {
            String state = invoice.required("state").asString();
            if (state.equals("open")) {
                payments.add(new BankFiles.Payment(
                        invoice.required("kid").asString(),
                        invoice.required("amount").asLong()));
            } else if (state.equals("paid") && !hasToldOfPayment) {
                hasToldOfPayment = true;
                System.out.println("A club has paid invoice " + invoice.required("number") + " of " + TENANT
                        + " at its bank. See GET /api/invoices/"
                        + invoice.required("id").asString() + ".xml");
            }
        }
        if (days == 2) {
            payments.add(new BankFiles.Payment("12345674", 31_250));
        }
        if (!payments.isEmpty()) {
            client.post(
                    "/api/invoicing/bank-files",
                    BankFiles.camt(UUID.randomUUID().toString(), ACCOUNT, LocalDate.now(ZoneOffset.UTC), payments));
        }
    }
}
