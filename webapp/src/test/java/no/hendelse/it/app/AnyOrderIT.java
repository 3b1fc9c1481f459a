package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Seeded stories at both providers, whose webhooks come in any order, repeated and late. */
class AnyOrderIT extends ApplicationTestBase {
    private static final int PAYMENTS = 16;
    private static final int ROUNDS = 6;

    private final long seed = Long.getLong("seed", 1);
    private final Random random = new Random(seed);
    private final List<Runnable> onTheirWay = new ArrayList<>();

    @Test
    void theLedgerEndsAtTheProvidersNetAmount() {
        List<String> bookings = IntStream.range(0, PAYMENTS)
                .mapToObj(i -> sandbox.post(
                                "/api/bookings",
                                booking("provider", i % 2 == 0 ? "stripe" : "vipps", "currency", "NOK"))
                        .text("id"))
                .toList();
        bookings.forEach(id -> sandbox.post("/api/bookings/" + id + "/approve", ""));
        awaitQuiet();

        for (int round = 0; round < ROUNDS; round++) {
            bookings.forEach(id -> act(id, payment(id)));
            sendSome(0.5);
        }
        for (int i = 0; i < PAYMENTS; i += 2) {
            String intent = Providers.intent(bookings.get(i));
            // Two more whose webhooks race, since few of the earlier ones have their "pending" still on its way.
            for (int n = 0; n < 2 && Providers.left(bookings.get(i)) > 0; n++) {
                app.stripe.refundInDashboard(intent, 1, "pending");
            }
            settlePendingRefunds(intent);
        }
        sendSome(1);
        Providers.sendWebhooks();

        assertThat(column("/api/bus/deliveries?state=dead", "lastError"))
                .as("seed %d", seed)
                .isEmpty();
        assertThat(bookings).as("seed %d", seed).allSatisfy(id -> {
            assertThat(booked(id)).as("the ledger for %s", payment(id)).isEqualTo(Providers.left(id));
            assertThat(payment(id).required("captured").asLong()
                            - payment(id).required("refunded").asLong())
                    .isEqualTo(Providers.left(id));
        });
        assertThat(column("/api/ledger/balances", "balance").stream()
                        .mapToLong(Long::parseLong)
                        .sum())
                .isZero();
        assertThat(column("/api/ledger/entries?limit=1000", "kind")).contains("capture", "refund");
    }

    private void act(String booking, JsonNode payment) {
        String intent = payment.required("intentId").asString();
        boolean stripe = payment.required("provider").asString().equals("stripe");
        long left = Providers.left(booking);
        long part = Math.min(left, 100L * random.nextInt(1, 12));
        int choice = random.nextInt(12);
        if (choice == 0) {
            cancel(booking);
        } else if (left == 0) {
            if (choice > 3) {
                Providers.pay(booking);
            } else if (stripe) {
                app.stripe.decline(intent);
            } else {
                Providers.pay(booking);
                app.vipps.capture(intent, 2000, null);
            }
        } else if (choice < 5) {
            refund(booking, part);
        } else if (!stripe) {
            app.vipps.refund(intent, part, null);
        } else if (choice < 9) {
            app.stripe.refundInDashboard(intent, part, choice < 7 ? "succeeded" : "pending");
        } else {
            app.stripe.refundsOf(intent).stream()
                    .findFirst()
                    .ifPresent(refund ->
                            app.stripe.changeRefund(refund.required("id").asString(), "failed"));
        }
    }

    private void settlePendingRefunds(String intent) {
        app.stripe.refundsOf(intent).stream()
                .filter(refund -> refund.required("status").asString().equals("pending"))
                .forEach(refund -> app.stripe.changeRefund(
                        refund.required("id").asString(), random.nextBoolean() ? "succeeded" : "failed"));
    }

    /** A third of those that are sent stay, to come again. */
    private void sendSome(double share) {
        onTheirWay.addAll(Providers.takeWebhooks());
        Collections.shuffle(onTheirWay, random);
        onTheirWay.removeIf(webhook -> {
            boolean sent = random.nextDouble() < share;
            if (sent) {
                webhook.run();
            }
            return sent && random.nextInt(3) > 0;
        });
        awaitQuiet();
    }

    private static long booked(String booking) {
        return entries(booking).stream()
                .flatMap(entry -> entry.required("lines").valueStream())
                .filter(line -> line.required("account").asString().startsWith("receivable:"))
                .mapToLong(line -> line.required("debit").asLong()
                        - line.required("credit").asLong())
                .sum();
    }
}
