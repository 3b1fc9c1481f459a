package no.hendelse.it.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.OwnStack;
import no.hendelse.it.support.Run;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.Test;

/** Today's build on the first format's database. The dump has the migrations' checksums, so an edit to one fails here. */
@OwnStack
class UpgradeIT {
    private static final Path DUMP = Checkout.ROOT.resolve("webapp/src/test/resources/upgrade/v1-sandbox.sql");

    private final Settings settings = new Settings(Map.of("HENDELSE_PORT", String.valueOf(Ports.pick())));
    private Client sandbox;

    @Test
    void whatWasStoredCanBeReadAndWhatWasUnsettledGoesOn() throws Exception {
        try (Home home = new Home(Checkout.scratch("upgrade-services"));
                Services services = Services.start(home, settings)) {
            try (Connection connection = Services.connect("SANDBOX", settings);
                    Statement sql = connection.createStatement()) {
                sql.execute(Files.readString(DUMP));
            }
            settings.put("HOME", Checkout.scratch("upgrade").toString());
            sandbox = new Client(settings.url(), settings.require("SANDBOX_TOKEN"));
            try (Run run = new Run(settings.variables()).awaitReady()) {
                Map<String, String> bookings = sandbox.get("/api/bookings").items().stream()
                        .collect(Collectors.toMap(
                                booking -> booking.required("resourceId").asString(),
                                booking -> booking.required("id").asString()));
                assertThat(bookings).containsOnlyKeys("paid", "dead", "pending");

                thePaidOneIsWholeAndCanBeRefunded(bookings.get("paid"));
                theDeadLetterIsReplayedWithWhatItHolds(bookings.get("dead"));
                awaitColumn("/api/payments?bookingId=" + bookings.get("pending"), "state", "pending");
            }
        }
    }

    private void thePaidOneIsWholeAndCanBeRefunded(String booking) {
        assertThat(sandbox.get("/api/bookings/" + booking).text("paymentState")).isEqualTo("captured");
        assertThat(column("/api/ledger/entries?bookingId=" + booking, "amount")).containsExactly("45000");
        assertThat(column("/api/notifications?bookingId=" + booking, "topic")).contains("payment.captured");
        assertThat(column("/api/bus/events?key=" + booking, "topic"))
                .containsSubsequence("booking.created", "booking.approved", "payment.captured");

        sandbox.post("/api/bookings/" + booking + "/cancel", "");

        awaitColumn("/api/ledger/entries?bookingId=" + booking, "kind", "capture", "refund");
    }

    private void theDeadLetterIsReplayedWithWhatItHolds(String booking) {
        assertThat(column("/api/bus/deliveries?state=dead", "key")).containsExactly(booking);
        assertThat(column("/api/bus/deliveries?state=held", "key")).containsOnly(booking);

        assertThat(sandbox.post("/platform/event-bus/replay", Map.of("all", true))
                        .text("replayed"))
                .isEqualTo("1");

        awaitColumn(
                "/api/audit?bookingId=" + booking,
                "topic",
                "booking.created",
                "payment.created",
                "payment.intent.created");
    }

    private void awaitColumn(String path, String field, String... expected) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(column(path, field)).containsExactly(expected));
    }

    private List<String> column(String path, String field) {
        return sandbox.get(path).items().stream()
                .map(item -> item.required(field).asString())
                .toList();
    }
}
