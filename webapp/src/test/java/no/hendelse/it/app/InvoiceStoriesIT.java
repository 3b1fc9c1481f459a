package no.hendelse.it.app;

import static no.hendelse.it.app.Invoicing.book;
import static no.hendelse.it.app.Invoicing.buyer;
import static no.hendelse.it.app.Invoicing.file;
import static no.hendelse.it.app.Invoicing.invoiceOf;
import static no.hendelse.it.app.Invoicing.request;
import static no.hendelse.it.app.Invoicing.run;
import static no.hendelse.it.app.Invoicing.saveSeller;
import static no.hendelse.it.app.Invoicing.xml;
import static no.hendelse.it.support.PeppolRules.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import no.hendelse.it.support.PeppolRules;
import no.hendelse.launcher.demo.BankFiles;
import no.hendelse.launcher.demo.StandIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Seeded stories in which clubs book, cancel and pay while runs and backfills go on, and the access point loses answers. Every
 * document must pass Peppol's rules. {@code -Dinvoices.stories=50} plays more.
 */
@EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
class InvoiceStoriesIT extends ApplicationTestBase {
    private static final List<String> SELLERS = List.of("company", "town", "unregistered");
    private static final List<String> NAMES =
            List.of("Lag & <venner>", "Čáhcesuolu ŋđŧžš", "]]> \"IL\" 'Ø' &amp;", "Tab\tand\u0001line\nbreak 😀\uFFFF");
    private static final List<String> BUYERS =
            Invoicing.organisations().limit(3).toList();

    private final AtomicInteger files = new AtomicInteger();

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("invoices.stories", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyDocumentIsValidNumberedOnceAndSentOnceAndTheSumsAgree(int seed) throws Exception {
        saveSeller("company");
        saveSeller("town", "name", "Kárášjoga gielda", "billing", "monthly", "kidLength", 7, "kidCheck", "mod11");
        saveSeller("unregistered", "vatRegistered", false);
        Set<String> answered = ConcurrentHashMap.newKeySet();
        app.accessPoint.use((request, normally) -> {
            StandIn.Answer answer = normally.get();
            return answered.add(request.uri().toString()) && request.uri().hashCode() % 3 == 0
                    ? new StandIn.Answer(502, Map.of())
                    : answer;
        });

        Crowd.each(List.of(1, 2, 3, 4), actor -> play(new Random(seed * 10L + actor)));
        awaitQuiet();
        run();

        Invoicing.assertWholeSeries();
        List<JsonNode> documents = sandbox.get("/api/invoices?limit=1000").items();
        Set<String> treatments = new HashSet<>();
        for (JsonNode document : documents) {
            String xml = xml(document);
            assertThat(PeppolRules.fatalErrors(xml)).as(xml).isEmpty();
            assertThat(values(xml, "//*:PayableAmount"))
                    .containsExactly(
                            BigDecimal.valueOf(document.required("amount").asLong(), 2)
                                    .toString());
            treatments.addAll(values(xml, "//*:TaxCategory/concat(*:ID, *:Percent)"));
        }
        assertThat(treatments).containsExactlyInAnyOrder("S25", "S12", "E0", "O");
        assertThat(documents)
                .map(document -> document.required("kind").asString())
                .contains("invoice", "credit_note");
        assertThat(documents)
                .map(document -> document.required("delivery").asString())
                .containsOnly("delivered");
        assertThat(app.accessPoint.submissions).hasSameSizeAs(documents);
        assertThat(app.sql("""
                select number from invoicing.invoices i
                where paid <> (select coalesce(sum(amount), 0) from invoicing.payments where invoice_id = i.id and state = 'BOOKED')
                   or credited <> (select coalesce(sum(amount), 0) from invoicing.invoices where credits = i.id)
                   or credited = amount and vat_amount <> (select sum(vat_amount) from invoicing.invoices where credits = i.id)
                   or exists (select from invoicing.items join booking.bookings b on b.id = booking_id
                              where invoice_id = i.id and not cancelled and (b.state = 'PAID') <> (i.paid + i.credited >= i.amount))"""))
                .as("the invoices that disagree with their payments, credit notes or bookings")
                .isEmpty();
        assertThat(column("/api/bus/deliveries?state=dead", "lastError")).isEmpty();
    }

    private void play(Random random) {
        List<String> mine = new ArrayList<>();
        for (int step = 0; step < 40; step++) {
            switch (mine.size() < 3 ? 0 : random.nextInt(10)) {
                case 0, 1, 2, 3 -> mine.add(bookSomething(random));
                case 4, 5 -> Invoicing.startRun();
                case 6 ->
                    assertThat(cancel(mine.remove(random.nextInt(mine.size()))).status())
                            .isEqualTo(200);
                case 7, 8 -> pay(mine.get(random.nextInt(mine.size())), random);
                default ->
                    sandbox.post(
                            "/api/bus/backfills",
                            Map.of("subscriber", random.nextBoolean() ? "invoicing" : "bookings", "topic", "*"));
            }
        }
        // So that every story has a credit note, however its runs were timed.
        Invoicing.startRun();
        eventually(() -> assertThat(
                        sandbox.get("/api/invoices?bookingId=" + mine.get(0)).items())
                .isNotEmpty());
        cancel(mine.get(0));
    }

    private static String bookSomething(Random random) {
        String seller = SELLERS.get(random.nextInt(SELLERS.size()));
        String name = NAMES.get(random.nextInt(NAMES.size()));
        Instant start = Instant.parse("2026-10-20T00:00:00Z").plusSeconds(900L * random.nextInt(2000));
        return book(
                "tenantId", seller,
                "resourceId", name + random.nextLong(),
                "start", start.toString(),
                "end", start.plusSeconds(900L * random.nextInt(1, 200)).toString(),
                "amount",
                        random.nextLong(
                                1, List.of(10L, 1_000_000L, 100_000_000_000L).get(random.nextInt(3))),
                "vat",
                        seller.equals("unregistered")
                                ? "exempt"
                                : List.of("25", "12", "exempt").get(random.nextInt(3)),
                "buyer",
                        buyer(
                                "name",
                                name,
                                "reference",
                                NAMES.get(random.nextInt(NAMES.size())),
                                "organisationNumber",
                                BUYERS.get(random.nextInt(BUYERS.size())),
                                "address",
                                random.nextBoolean()
                                        ? null
                                        : Map.of("street", name, "postalCode", "0150", "city", name)));
    }

    /** All that is due or a half of it, in either format, and twice. Another actor may be paying the same invoice. */
    private void pay(String booking, Random random) {
        int share = random.nextInt(1, 3);
        boolean isOcr = random.nextBoolean();
        sandbox.get("/api/invoices?limit=1&bookingId=" + booking).items().forEach(invoice -> {
            long due = invoice.required("amount").asLong()
                    - invoice.required("credited").asLong()
                    - invoice.required("paid").asLong();
            List<BankFiles.Payment> payments =
                    List.of(new BankFiles.Payment(invoice.required("kid").asString(), Math.max(1, due / share)));
            int number = files.incrementAndGet();
            LocalDate day = Invoicing.PAY_DAY.plusDays(number);
            String file = isOcr
                    ? BankFiles.ocr(number, Invoicing.ACCOUNT, day, payments)
                    : BankFiles.camt("" + number, Invoicing.ACCOUNT, day, payments);
            assertThat(Crowd.results(
                            List.of(1, 2),
                            twice -> sandbox.post("/api/invoicing/bank-files", file)
                                    .text("duplicates")))
                    .containsExactlyInAnyOrder("0", "1");
        });
    }

    @Test
    void theRulesFindAWrongSumAndAWrongNumberAndTheSchemaAWrongElement() throws Exception {
        saveSeller("north-town");
        String booking = book();
        run();
        String xml = xml(invoiceOf(booking));

        assertThat(PeppolRules.fatalErrors(xml.replace(">250.00<", ">260.00<").replace(Invoicing.CLUB, "987654326")))
                .anyMatch(error -> error.startsWith("BR-CO-17"))
                .anyMatch(error -> error.startsWith("PEPPOL-COMMON-R041"));
        assertThatThrownBy(() -> PeppolRules.fatalErrors(xml.replace("DueDate", "PayDate")))
                .hasMessageContaining("PayDate");
    }
}
