package no.hendelse.launcher.demo;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import no.hendelse.launcher.Settings;
import tools.jackson.databind.JsonNode;

/** A trickle of sandbox bookings. Its failures are real ones: it plays a Stripe that has bad moments. */
public final class Demo implements AutoCloseable {
    private static final int ATTEMPTS = 6;

    /** So often Stripe settles to the bank, and the day's batch books that and the fees. */
    private static final int ROUNDS_IN_A_DAY = 10;

    private static final int ROUNDS_BETWEEN_INVOICES = 5;

    private static final List<String> TENANTS = List.of("north-town", "harbour-city", "lake-district");
    private static final List<String> RESOURCES = List.of("sports-hall", "rehearsal-room", "football-pitch", "sauna");

    private enum Story {
        PAID,
        SIMULATED,
        REJECTED,
        DECLINED_THEN_PAID,
        REFUNDED,
        /** Retried, and then delivered. */
        STRIPE_HICCUP,
        /** Dies, and succeeds when it is replayed. */
        STRIPE_OUTAGE,
        /** Dies at once, and holds the good webhook behind it until it is discarded. */
        BROKEN_WEBHOOK
    }

    /** Trouble comes early, so that there is soon something to look at. */
    private static final List<Story> SCRIPT = Stream.concat(
                    Stream.of(
                            Story.STRIPE_OUTAGE,
                            Story.SIMULATED,
                            Story.BROKEN_WEBHOOK,
                            Story.STRIPE_HICCUP,
                            Story.DECLINED_THEN_PAID,
                            Story.REFUNDED,
                            Story.REJECTED),
                    Collections.nCopies(8, Story.PAID).stream())
            .toList();

    private record Booked(Story story, AtomicInteger failuresLeft) {}

    private final Map<String, Booked> unpaid = new ConcurrentHashMap<>();
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final String webhookSecret = "whsec_" + UUID.randomUUID();
    private final StripeStandIn stripe;
    private final AccessPointStandIn accessPoint = new AccessPointStandIn();
    private final Client client;
    private final ClubStory club;
    private int round;
    private boolean hasToldOfFees;

    /** Points sandbox's Stripe and Peppol settings at stand-ins, and shortens sandbox's retries unless they are set. */
    public Demo(Settings settings) throws IOException {
        stripe = new StripeStandIn(this::answer);
        // 2.4% and 2 NOK, as for a Norwegian card.
        stripe.balance.reset(amount -> amount * 24 / 1000 + 200, 100);
        client = new Client(settings.url(), settings.require("SANDBOX_TOKEN"));
        club = new ClubStory(client, accessPoint);
        settings.put("SANDBOX_PEPPOL_URL", accessPoint.url());
        settings.put("SANDBOX_PEPPOL_TOKEN", AccessPointStandIn.TOKEN);
        settings.put("SANDBOX_STRIPE_API_BASE", stripe.url());
        settings.put("SANDBOX_STRIPE_API_KEY", "sk_test_demo");
        settings.put("SANDBOX_STRIPE_WEBHOOK_SECRET", webhookSecret);
        settings.put(
                "SANDBOX_RETRY_SCHEDULE",
                settings.find("SANDBOX_RETRY_SCHEDULE")
                        .or(() -> settings.find("RETRY_SCHEDULE"))
                        .orElse("2s,3s,5s,8s,12s"));
    }

    public void begin() {
        Future<?> unused = clock.scheduleWithFixedDelay(this::step, 0, 2, TimeUnit.SECONDS);
    }

    private StandIn.Answer answer(StripeStandIn.Call call) {
        Booked booked = unpaid.get(call.bookingId());
        return booked != null && booked.failuresLeft().getAndDecrement() > 0
                ? StripeStandIn.outage()
                : StripeStandIn.created("pi_demo_" + call.bookingId().replace("-", ""));
    }

    private void step() {
        try {
            if (round == 0) {
                // The database outlives the stand-in.
                stripe.balance.carryOver(balance("receivable:stripe"));
            }
            book(SCRIPT.get(round++ % SCRIPT.size()));
            for (JsonNode payment :
                    client.get("/api/payments?order=desc&limit=1000").items()) {
                if (payment.hasNonNull("intentId")) {
                    Optional.ofNullable(
                                    unpaid.remove(payment.required("bookingId").asString()))
                            .ifPresent(booked -> pay(payment, booked));
                }
            }
            stripe.takeWebhooks().forEach(this::send);
            if (round % ROUNDS_BETWEEN_INVOICES == 1) {
                club.playDay();
            }
            if (round % ROUNDS_IN_A_DAY == 0) {
                stripe.balance.settle();
                client.post("/api/accounting/close", "");
            }
            if (!hasToldOfFees && stripe.balance.settled() > 0 && balance("fees:stripe") > 0) {
                hasToldOfFees = true;
                System.out.printf(
                        Locale.ROOT,
                        "Stripe has settled %.2f NOK to the bank, and the ledger has %.2f NOK in fees. See GET /api/ledger/balances%n",
                        stripe.balance.settled() / 100.0,
                        balance("fees:stripe") / 100.0);
            }
        } catch (RuntimeException e) {
            if (!clock.isShutdown()) {
                System.err.println("The demo skipped a step: " + e);
            }
        }
    }

    private long balance(String account) {
        return client.get("/api/ledger/balances").items().stream()
                .filter(item -> item.required("account").asString().equals(account)
                        && item.required("currency").asString().equals("NOK"))
                .mapToLong(item -> item.required("balance").asLong())
                .sum();
    }

    private void book(Story story) {
        Random random = ThreadLocalRandom.current();
        Instant start =
                Instant.now().truncatedTo(ChronoUnit.HOURS).plus(Duration.ofHours(random.nextInt(24, 24 * 3650)));
        long amount = 5000L * random.nextInt(2, 30);
        Client.Reply reply = client.post(
                "/api/bookings",
                Map.of(
                        "tenantId",
                        TENANTS.get(random.nextInt(TENANTS.size())),
                        "resourceId",
                        RESOURCES.get(random.nextInt(RESOURCES.size())),
                        "email",
                        "booker" + round + "@example.com",
                        "start",
                        start.toString(),
                        "end",
                        start.plus(Duration.ofHours(1)).toString(),
                        "amount",
                        amount,
                        "currency",
                        "NOK",
                        "provider",
                        story == Story.SIMULATED ? "simulator" : "stripe"));
        if (reply.status() == 409) {
            return;
        }
        String id = reply.text("id");
        if (story != Story.REJECTED) {
            int failures = story == Story.STRIPE_OUTAGE ? ATTEMPTS : story == Story.STRIPE_HICCUP ? 3 : 0;
            unpaid.put(id, new Booked(story, new AtomicInteger(failures)));
        }
        client.post("/api/bookings/" + id + (story == Story.REJECTED ? "/reject" : "/approve"), "");
    }

    private void pay(JsonNode payment, Booked booked) {
        String intent = payment.required("intentId").asString();
        switch (booked.story()) {
            case SIMULATED -> {
                client.post(
                        "/api/payments/" + payment.required("id").asString() + "/simulate",
                        Map.of("outcome", "captured"));
                return;
            }
            case DECLINED_THEN_PAID -> stripe.decline(intent);
            case BROKEN_WEBHOOK ->
                send(StripeStandIn.event("payment_intent.succeeded", false, Map.of("id", intent, "currency", "nok")));
            default -> {}
        }
        stripe.pay(intent);
        if (booked.story() == Story.REFUNDED) {
            client.post("/api/bookings/" + payment.required("bookingId").asString() + "/cancel", "");
        }
    }

    private void send(String body) {
        client.stripeWebhook(body, StripeStandIn.signature(body, webhookSecret, Instant.now()));
    }

    @Override
    public void close() {
        clock.shutdownNow();
        stripe.close();
        accessPoint.close();
    }
}
