package no.hendelse.it.money;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.catalog.Provider;
import no.hendelse.it.support.VippsStandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import no.hendelse.ledger.MemoryLedger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The rules for payments, refunds, disputes and payouts, with no server or database. Each case is a {@link Story}: webhooks come
 * in any order, twice or never, calls fail and are replayed or discarded, refunds fail late, and backups are restored.
 * It runs with the integration tests, so that the application's do not wait for it.
 */
class MoneyRulesIT {

    /** Raise it to hunt for a rare fault. */
    private static final int STORIES = Integer.getInteger("stories", 60);

    private static final int STEPS = 90;

    private final Map<String, String> settings = new HashMap<>();
    private StripeStandIn stripe;
    private VippsStandIn vipps;

    @BeforeEach
    void startProviders() throws IOException {
        // Or each answer of the stand-ins waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        stripe = new StripeStandIn(call -> StripeStandIn.created("pi_" + call.idempotencyKey()));
        vipps = new VippsStandIn();
        settings.putAll(Map.of(
                "stripe.api.base", stripe.url(), "stripe.api.key", "sk_live_standin", "vipps.api.base", vipps.url()));
        VippsStandIn.SETTINGS.forEach((name, value) ->
                settings.put("vipps." + name.toLowerCase(Locale.ROOT).replace('_', '.'), value));
        settings.forEach((name, value) -> System.setProperty("hendelse.live." + name, value));
    }

    @AfterEach
    void stopProviders() {
        settings.keySet().forEach(name -> System.clearProperty("hendelse.live." + name));
        stripe.close();
        vipps.close();
    }

    @Test
    void inTheEndTheBooksAreWhatTheProvidersAndTheBankHoldAndEverybodyHasWhatTheyAreOwed() {
        Set<String> seen = new HashSet<>();

        new Random(1)
                .longs(STORIES)
                .forEach(seed -> assertThatCode(() -> seen.addAll(play(seed)))
                        .as("the story %d", seed)
                        .doesNotThrowAnyException());

        assertThat(seen)
                .as("what the stories went through")
                .contains("refund", "refund_reversal", "dispute", "dispute_reversal", "payout", "fee", "settlement")
                .contains("settlement_reversal", "correction", "uncovered", "debt", "second attempt", "restore")
                .contains("OWED", "NOT_THE_PRICE", "REFUSED", "Refund again", "Paid from the bank", "Not owed")
                .containsAll(Stream.of(
                                "stripe.intent.create",
                                "stripe.intent.cancel",
                                "stripe.intent.check",
                                "stripe.refund.create",
                                "vipps.payment.create",
                                "vipps.payment.capture",
                                "vipps.payment.cancel",
                                "vipps.payment.check",
                                "vipps.refund.create",
                                "provider.balance.read")
                        .map(topic -> "discarded " + topic)
                        .toList());
    }

    /** Returns the kinds of thing that have happened. */
    Set<String> play(long seed) {
        Story story = new Story(stripe, vipps, new Random(seed));

        IntStream.range(0, STEPS).forEach(i -> story.step());
        story.finish();

        MemoryLedger ledger = story.ledger;
        story.bus.assertThatDead().isEmpty();
        for (Provider provider : List.of(Provider.STRIPE, Provider.VIPPS)) {
            assertThat(ledger.balance("receivable:" + provider.id()))
                    .as(provider.id())
                    .isEqualTo(story.outside.balanceAt(provider));
        }
        assertThat(ledger.balance("bank")).as("bank").isEqualTo(story.inTheBank());
        assertThat(ledger.balance("unmatched:")).as("unmatched").isEqualTo(-story.payments.unmatched());
        assertThat(ledger.statement()).as("the statement").isEqualTo(-ledger.balance("payable:"));
        assertThat(ledger.debt()).as("the debt that is shown").isEqualTo(Math.max(0, ledger.balance("payable:")));
        assertThat(ledger.payouts("prepared"))
                .as("all that the tenant is owed, and no more")
                .isEqualTo(Math.max(0, story.owedToTenant(story::trulyKept)));
        story.assertThatEachBookerHasWhatTheyAreOwed();
        return story.seen;
    }
}
