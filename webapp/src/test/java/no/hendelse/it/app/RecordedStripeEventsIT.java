package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import no.hendelse.it.support.Application;
import no.hendelse.it.support.Checkout;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Events that Stripe itself sent, posted byte for byte. They are other people's files, so the project has no copy. */
@EnabledIfSystemProperty(named = "stripe.samples", matches = ".+", disabledReason = "needs -Dstripe.samples=FOLDER")
class RecordedStripeEventsIT extends ApplicationTestBase {
    private String failed;
    private String succeeded;
    private String booking;

    private static String recorded(String name) throws IOException {
        return Files.readString(
                Checkout.ROOT.resolve(System.getProperty("stripe.samples")).resolve(name + ".json"));
    }

    @BeforeEach
    void bookWhatWasRecorded() throws IOException {
        failed = recorded("payment_intent.payment_failed");
        succeeded = recorded("payment_intent.succeeded");
        JsonNode intent = JsonMapper.shared().readTree(succeeded).at("/data/object");
        app.stripeAnswers = call -> StripeStandIn.created(intent.required("id").asString());
        booking = approved(
                "amount",
                intent.required("amount").asLong(),
                "currency",
                intent.required("currency").asString());
    }

    private void assertPaidOnce(int webhooks) {
        assertThat(state(booking)).isEqualTo("paid");
        assertThat(column("/api/ledger/entries", "amount")).containsExactly("2000");
        assertThat(column("/api/bus/deliveries?topic=webhook.stripe.received", "state"))
                .hasSize(webhooks)
                .containsOnly("delivered");
    }

    @Test
    void failedAndThenSucceeded() {
        stripeSends(failed, succeeded);
        assertPaidOnce(2);
    }

    @Test
    void succeededAndThenFailed() {
        stripeSends(succeeded, failed);
        assertPaidOnce(2);
    }

    @Test
    void eachTwentyTimesAtOnce() {
        assertThat(atOnce(40, i -> signed(i % 2 == 0 ? failed : succeeded, Application.SANDBOX_SECRET)))
                .containsOnly(200);
        awaitQuiet();
        assertPaidOnce(2);
    }

    @Test
    void eventsAboutOtherThingsBookNothing() throws IOException {
        stripeSends(recorded("charge.refunded"), recorded("refund.created"), recorded("thin-event"), succeeded);
        assertPaidOnce(4);
    }
}
