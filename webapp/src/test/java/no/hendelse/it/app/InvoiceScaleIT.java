package no.hendelse.it.app;

import static no.hendelse.it.app.Invoicing.buyer;
import static no.hendelse.it.app.Invoicing.saveSeller;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.launcher.demo.BankFiles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Invoices and pays 2,000 bookings and then 20,000, for one buyer and for many. It prints its timings. */
@EnabledIfSystemProperty(
        named = "scale.events",
        matches = "\\d+",
        disabledReason = "it takes minutes; run it with -Pscale")
class InvoiceScaleIT extends ApplicationTestBase {
    private static final int SLOTS_IN_A_SEASON = 2000;

    /** {@link Rows#UNDER_WAY} would itself take most of the database's time beside a large backlog. */
    private static final String ANY_WORK = """
            select 1 from eventbus.unrelayed where since <= clock_timestamp()
            union all select 1 from eventbus.outbox_deliveries where due_at is not null limit 1""";

    @AfterEach
    void leaveNoHistory() {
        History.empty();
    }

    /** The first row warms the server up. */
    @ParameterizedTest
    @CsvSource({"2000,200", "2000,1", "20000,1", "2000,200", "20000,2000"})
    void aRunAndItsPaymentsFitTheDefaultHeap(int bookings, int buyers) throws Exception {
        saveSeller("north-town");
        List<String> numbers = Invoicing.organisations().limit(buyers).toList();
        Duration booking = timed(() -> {
            for (int first = 0; first < bookings; first += SLOTS_IN_A_SEASON) {
                Providers.allocateSeason(IntStream.range(first, first + SLOTS_IN_A_SEASON)
                        .mapToObj(i -> Invoicing.slot(
                                "hall-" + i,
                                "vat",
                                "25",
                                "buyer",
                                buyer("organisationNumber", numbers.get(i % buyers))))
                        .toArray(Map<?, ?>[]::new));
            }
        });

        Duration issuing = timed(Invoicing::startRun);
        List<BankFiles.Payment> payments = app.sql("select kid from invoicing.invoices").stream()
                .map(kid -> new BankFiles.Payment(kid, 10_000L * bookings / buyers))
                .toList();
        Duration paying = timed(() -> assertThat(sandbox.post(
                                "/api/invoicing/bank-files",
                                BankFiles.ocr(1, Invoicing.ACCOUNT, Invoicing.PAY_DAY, payments))
                        .text("matched"))
                .isEqualTo(String.valueOf(buyers)));

        System.out.printf(
                "Invoices: %d bookings of %d buyers were booked in %s, invoiced and sent in %s, and paid in %s%n",
                bookings, buyers, booking, issuing, paying);
        Invoicing.assertWholeSeries();
        assertThat(app.sql("select count(*) from booking.bookings where state = 'PAID'"))
                .containsExactly(String.valueOf(bookings));
    }

    /** Until all that follows from the task is done. */
    private static Duration timed(Crowd.Task task) throws Exception {
        Instant began = Instant.now();
        task.run();
        await().atMost(Duration.ofMinutes(10)).until(() -> app.sql(ANY_WORK).isEmpty());
        return Duration.between(began, Instant.now());
    }
}
