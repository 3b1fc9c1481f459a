package no.hendelse.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import no.hendelse.bus.testkit.TestBus;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentRequested;
import no.hendelse.catalog.Provider;
import no.hendelse.it.support.VippsStandIn;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import no.hendelse.ledger.MemoryLedger;
import no.hendelse.payments.MemoryPayments;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The rules for payments, refunds, disputes and payouts, with no server or database. Each case is a story of one tenant
 * whose providers' webhooks come in any order, twice or never, whose calls fail now and then, and whose ledger lags.
 */
class MoneyRulesTest {
    private static final Money PRICE = new Money(2000, "NOK");
    private static final String TENANT = "north-town";
    private static final int STORIES = 80;
    private static final int STEPS = 70;

    private final Map<String, String> settings = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private StripeStandIn stripe;
    private VippsStandIn vipps;

    private int passed;

    @BeforeProperty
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

    @AfterProperty
    void stopProviders() {
        settings.keySet().forEach(name -> System.clearProperty("hendelse.live." + name));
        stripe.close();
        vipps.close();
        if (passed < STORIES) {
            // The story that failed has its own report, which this would replace.
            return;
        }
        assertThat(seen)
                .as("what the stories went through")
                .contains(
                        "refund",
                        "refund_reversal",
                        "dispute",
                        "dispute_reversal",
                        "payout",
                        "uncovered",
                        "second attempt");
    }

    @Property(seed = "1", tries = STORIES, shrinking = ShrinkingMode.OFF)
    void onceAllHasSettledTheBooksAreWhatTheProvidersHold(@ForAll long seed) {
        Story story = new Story(new Random(seed));
        IntStream.range(0, STEPS).forEach(i -> story.step());
        story.settle();

        assertThat(story.ledger.balance("receivable:"))
                .isEqualTo(story.bookings.keySet().stream()
                        .mapToLong(story::atProvider)
                        .sum());
        assertThat(story.ledger.statement()).isEqualTo(-story.ledger.balance("payable:"));
        story.assertPayoutsWithin(story::atProvider);
        IntStream.range(0, STEPS).forEach(i -> story.ledger.settleUncovered(false));
        story.ledger.close();
        assertThat(story.ledger.payouts("prepared"))
                .as("all that is owed is paid")
                .isEqualTo(Math.max(0, story.owed(story::atProvider)));
        passed++;
    }

    private final class Story {
        private final TestBus bus = new TestBus();
        private final MemoryPayments payments = new MemoryPayments(bus);
        private final MemoryLedger ledger = new MemoryLedger(bus);
        private final Map<UUID, Provider> bookings = new LinkedHashMap<>();
        private final Set<UUID> cancelled = new HashSet<>();
        private final List<Runnable> webhooks = new ArrayList<>();
        private final Random random;

        Story(Random random) {
            this.random = random;
            for (Provider provider : List.of(Provider.STRIPE, Provider.STRIPE, Provider.VIPPS)) {
                UUID id = UUID.randomUUID();
                bookings.put(id, provider);
                bus.fire(new BookingApproved(id, TENANT, "hall", Instant.EPOCH, Instant.EPOCH, PRICE, provider));
            }
        }

        void step() {
            UUID booking = List.copyOf(bookings.keySet()).get(random.nextInt(bookings.size()));
            switch (random.nextInt(16)) {
                case 0, 1, 2, 3, 4 ->
                    payments.intentsOf(booking).stream()
                            .reduce((first, last) -> last)
                            .ifPresent(intent -> {
                                if (bookings.get(booking) == Provider.STRIPE) {
                                    atStripe(intent);
                                } else {
                                    atVipps(intent);
                                }
                            });
                case 5, 6, 7, 8 -> sendSomeWebhooks();
                case 9 -> payments.refund(booking, part());
                case 10 -> {
                    if (random.nextInt(3) == 0 && cancelled.add(booking)) {
                        bus.fire(new BookingCancelled(booking, TENANT));
                    } else {
                        bus.fire(new PaymentRequested(
                                booking, TENANT, PRICE, bookings.get(booking), payments.attempts(booking) + 1));
                    }
                }
                case 11, 12 -> {
                    ledger.close();
                    assertPayoutsWithin(payments::kept);
                }
                case 13 -> {
                    ledger.settleUncovered(random.nextBoolean());
                    if (random.nextBoolean()) {
                        ledger.payOne();
                    }
                }
                case 14 -> changeTheWeather();
                default -> bus.advance(Duration.ofMinutes(10));
            }
            ledger.goOn(random.nextInt(3));
            assertThat(payments.payable(booking)).isLessThanOrEqualTo(1);
            seen.addAll(ledger.kinds());
            seen.add(ledger.payouts("uncovered") > 0 ? "uncovered" : "");
            seen.add(payments.attempts(booking) > 1 ? "second attempt" : "");
        }

        private long part() {
            return 100L * random.nextInt(1, 15);
        }

        private void atStripe(String intent) {
            long part = Math.min(part(), stripe.left(intent));
            List<ObjectNode> refunds = stripe.refundsOf(intent);
            List<ObjectNode> disputes = stripe.disputesOf(intent);
            switch (random.nextInt(8)) {
                case 0 -> stripe.decline(intent);
                case 1 ->
                    Optional.of(part)
                            .filter(amount -> amount > 0)
                            .ifPresent(amount -> stripe.refundInDashboard(
                                    intent, amount, random.nextBoolean() ? "pending" : "succeeded"));
                case 2 ->
                    refunds.stream()
                            .findFirst()
                            .ifPresent(refund ->
                                    stripe.changeRefund(refund.required("id").asString(), "failed"));
                case 3, 4 -> {
                    if (!disputes.isEmpty()) {
                        moveOn(disputes.get(0));
                    } else if (part > 0) {
                        stripe.dispute(
                                intent,
                                random.nextBoolean() ? part : PRICE.minor(),
                                random.nextBoolean() ? "needs_response" : "warning_needs_response");
                    }
                }
                default -> stripe.pay(intent);
            }
        }

        /** A lost one may be partly won, and then won after all. */
        private void moveOn(JsonNode dispute) {
            String id = dispute.required("id").asString();
            long withheld = -dispute.required("balance_transactions")
                    .valueStream()
                    .mapToLong(move -> move.required("amount").asLong())
                    .sum();
            switch (dispute.required("status").asString() + (random.nextBoolean() ? " +" : " -")) {
                case "warning_needs_response +" -> stripe.changeDispute(id, "warning_closed", 0);
                case "warning_needs_response -" -> stripe.changeDispute(id, "needs_response", 0);
                case "needs_response +", "lost +" -> stripe.changeDispute(id, "won", withheld);
                case "needs_response -" -> stripe.changeDispute(id, "lost", random.nextInt(2) * withheld / 4);
                default -> {}
            }
        }

        private void atVipps(String reference) {
            switch (random.nextInt(4)) {
                case 0 -> vipps.decide(reference, "EXPIRED");
                case 1 -> vipps.refund(reference, part(), null);
                default -> vipps.decide(reference, "AUTHORIZED");
            }
        }

        /** Calls go through, fail, or lose their answer while the provider forgets its idempotency keys. */
        private void changeTheWeather() {
            int weather = random.nextInt(3);
            use((request, normally) -> {
                if (weather > 0
                        && request.method().equals("POST")
                        && request.line().matches(".*(refunds?|capture|cancel)")) {
                    if (weather == 2) {
                        StandIn.Answer lost = normally.get();
                        stripe.forgetKeys();
                        vipps.forgetKeys();
                        return new StandIn.Answer(504, lost.body());
                    }
                    return StripeStandIn.outage();
                }
                return normally.get();
            });
            bus.replay();
        }

        private void use(StandIn.Network network) {
            stripe.use(network);
            vipps.use(network);
        }

        /** A sixth are lost, and a third of those that are sent stay, to come again. */
        private void sendSomeWebhooks() {
            Map.of(Provider.STRIPE, stripe, Provider.VIPPS, vipps).entrySet().stream()
                    .sorted(Map.Entry.comparingByKey())
                    .forEach(provider -> provider.getValue().takeWebhooks().stream()
                            .filter(body -> random.nextInt(6) > 0)
                            .forEach(body -> webhooks.add(() -> payments.receive(provider.getKey(), body))));
            Collections.shuffle(webhooks, random);
            webhooks.removeIf(webhook -> {
                boolean sent = random.nextInt(3) > 0;
                if (sent) {
                    webhook.run();
                }
                return sent && random.nextInt(3) > 0;
            });
        }

        /** The providers decide what is open, and the checks find what the lost webhooks said. */
        void settle() {
            use(StandIn.Network.SOUND);
            bus.replay();
            bookings.keySet().stream()
                    .flatMap(booking -> payments.intentsOf(booking).stream())
                    .forEach(intent -> {
                        stripe.refundsOf(intent).stream()
                                .filter(refund ->
                                        refund.required("status").asString().equals("pending"))
                                .forEach(refund -> stripe.changeRefund(
                                        refund.required("id").asString(),
                                        random.nextBoolean() ? "succeeded" : "failed"));
                        IntStream.range(0, 2)
                                .forEach(i -> stripe.disputesOf(intent).forEach(this::moveOn));
                    });
            bus.advance(Duration.ofHours(17));
            while (!webhooks.isEmpty()) {
                sendSomeWebhooks();
            }
            stripe.takeWebhooks();
            vipps.takeWebhooks();
            ledger.goOn(Integer.MAX_VALUE);
            bus.assertThatDead().isEmpty();
        }

        long atProvider(UUID booking) {
            return payments.intentsOf(booking).stream()
                    .mapToLong(intent ->
                            bookings.get(booking) == Provider.STRIPE ? stripe.left(intent) : vipps.left(intent))
                    .sum();
        }

        long owed(ToLongFunction<UUID> money) {
            return bookings.keySet().stream()
                            .mapToLong(booking -> cancelled.contains(booking)
                                    ? Math.min(0, money.applyAsLong(booking))
                                    : money.applyAsLong(booking))
                            .sum()
                    - ledger.payouts("completed");
        }

        void assertPayoutsWithin(ToLongFunction<UUID> money) {
            assertThat(ledger.payouts("prepared")).isLessThanOrEqualTo(Math.max(0, owed(money)));
        }
    }
}
