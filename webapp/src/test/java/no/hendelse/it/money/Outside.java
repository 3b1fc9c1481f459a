package no.hendelse.it.money;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import no.hendelse.catalog.Provider;
import no.hendelse.it.support.VippsStandIn;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The providers, the bookers and their banks, and the network in between, for one story. */
final class Outside {

    private final StripeStandIn stripe;
    private final VippsStandIn vipps;
    private final Random random;
    private final List<Webhook> webhooks = new ArrayList<>();

    private record Webhook(Provider provider, String body) {}

    Outside(StripeStandIn stripe, VippsStandIn vipps, Random random) {
        this.stripe = stripe;
        this.vipps = vipps;
        this.random = random;
        stripe.takeWebhooks();
        vipps.takeWebhooks();
        stripe.balance.reset(amount -> amount / 40 + 20, 7);
        vipps.ledger.reset(4);
        clearUp();
    }

    static boolean isStripes(String intent) {
        return intent.startsWith("pi_");
    }

    /** The booker tries to pay. At times it is not the price that arrives. */
    void pay(String intent) {
        int outcome = random.nextInt(8);
        if (!isStripes(intent)) {
            vipps.decide(intent, outcome < 2 ? "EXPIRED" : "AUTHORIZED");
        } else if (outcome == 0) {
            stripe.decline(intent);
        } else if (outcome == 1) {
            stripe.pay(intent, 1500);
        } else {
            stripe.pay(intent);
        }
    }

    /** Returns how much that has refunded. */
    long refundInDashboard(String intent, long most) {
        long amount = Math.max(0, Math.min(most, left(intent)));
        if (amount > 0 && isStripes(intent)) {
            stripe.refundInDashboard(intent, amount, random.nextBoolean() ? "pending" : "succeeded");
        } else if (amount > 0) {
            vipps.refund(intent, amount, null);
        }
        return amount;
    }

    void failARefund(String intent) {
        List<ObjectNode> refunds = stripe.refundsOf(intent);
        if (!refunds.isEmpty()) {
            stripe.changeRefund(
                    refunds.get(random.nextInt(refunds.size())).required("id").asString(), "failed");
        }
    }

    /** Begins a dispute, or takes one a step further. */
    void dispute(String intent, long most) {
        long part = Math.min(most, left(intent));
        if (!isStripes(intent)) {
            long withheld = vipps.ledger.withheld(intent);
            if (withheld > 0) {
                vipps.ledger.add("returned-disputed-capture", withheld, intent);
            } else if (part > 0) {
                vipps.ledger.add("retained-disputed-capture", -part, intent);
            }
        } else if (!stripe.disputesOf(intent).isEmpty()) {
            moveOn(stripe.disputesOf(intent).get(0));
        } else if (part > 0) {
            stripe.dispute(
                    intent,
                    random.nextBoolean() ? part : paid(intent),
                    random.nextBoolean() ? "needs_response" : "warning_needs_response");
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

    void settleToBank() {
        switch (random.nextInt(6)) {
            case 0 -> stripe.balance.add("stripe_fee", -30);
            case 1 -> stripe.balance.add("payout_failure", stripe.balance.settled() / 2);
            case 2, 3 -> vipps.ledger.settle(45);
            default -> stripe.balance.settle();
        }
    }

    /** Calls go through, fail, or lose their answer while the provider forgets its idempotency keys. */
    void changeTheWeather() {
        int weather = random.nextInt(4);
        use((request, normally) -> {
            boolean changes = request.method().equals("POST") && !request.line().contains("accesstoken");
            if (weather == 1 && changes) {
                StandIn.Answer lost = normally.get();
                stripe.forgetKeys();
                vipps.forgetKeys();
                return new StandIn.Answer(504, lost.body());
            }
            return weather == 2 || (weather == 3 && changes) ? StripeStandIn.outage() : normally.get();
        });
    }

    void clearUp() {
        use(StandIn.Network.SOUND);
    }

    private void use(StandIn.Network network) {
        stripe.use(network);
        vipps.use(network);
    }

    /** A sixth are lost, and a third of those that are sent stay, to come again. Returns whether any are left. */
    boolean sendSomeWebhooks(BiConsumer<Provider, String> receiver) {
        for (Provider provider : List.of(Provider.STRIPE, Provider.VIPPS)) {
            (provider == Provider.STRIPE ? stripe : vipps)
                    .takeWebhooks().stream()
                            .filter(body -> random.nextInt(6) > 0)
                            .forEach(body -> webhooks.add(new Webhook(provider, body)));
        }
        Collections.shuffle(webhooks, random);
        webhooks.removeIf(webhook -> {
            boolean sent = random.nextInt(3) > 0;
            if (sent) {
                receiver.accept(webhook.provider(), webhook.body());
            }
            return sent && random.nextInt(3) > 0;
        });
        return !webhooks.isEmpty();
    }

    /** Stripe ends an intent's pending refunds and open disputes. */
    void decide(String intent) {
        stripe.refundsOf(intent).stream()
                .filter(refund -> refund.required("status").asString().equals("pending"))
                .forEach(refund -> stripe.changeRefund(
                        refund.required("id").asString(), random.nextBoolean() ? "succeeded" : "failed"));
        IntStream.range(0, 2).forEach(i -> stripe.disputesOf(intent).forEach(this::moveOn));
    }

    /** What has been paid, less refunds and chargebacks. */
    long left(String intent) {
        return isStripes(intent) ? stripe.left(intent) : vipps.left(intent) - vipps.ledger.withheld(intent);
    }

    long paid(String intent) {
        return isStripes(intent) ? stripe.received(intent) : vipps.sum(intent, "CAPTURED");
    }

    /** What the provider has paid back, or is about to. */
    long refunded(String intent) {
        return isStripes(intent)
                ? stripe.refundsOf(intent).stream()
                        .filter(refund -> !refund.required("status").asString().equals("failed"))
                        .mapToLong(refund -> refund.required("amount").asLong())
                        .sum()
                : vipps.sum(intent, "REFUNDED");
    }

    long balanceAt(Provider provider) {
        return provider == Provider.STRIPE ? stripe.balance.kroner() : vipps.ledger.balance();
    }

    long settled() {
        return stripe.balance.settled() + vipps.ledger.settled();
    }
}
