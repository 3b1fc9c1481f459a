package no.hendelse.it.money;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongFunction;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.bus.testkit.TestBus;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentRequested;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.ReadBalance;
import no.hendelse.it.support.VippsStandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import no.hendelse.ledger.MemoryLedger;
import no.hendelse.payments.MemoryPayments;

/** One tenant's bookings, with an operator who does anything that the product offers. It keeps its own account of the bank. */
final class Story {

    private static final Money PRICE = new Money(2000, "NOK");
    private static final String TENANT = "north-town";

    /** The kinds of thing that have happened. */
    final Set<String> seen = new HashSet<>();

    final Outside outside;
    MemoryPayments payments;
    MemoryLedger ledger;
    TestBus bus;

    private final Random random;
    private final Map<UUID, Provider> bookings = new LinkedHashMap<>();

    /** With those that a restore has lost. */
    private final Map<String, UUID> intents = new LinkedHashMap<>();

    /** For each intent, what people have asked to have refunded, and what the bank has refunded. */
    private final Map<String, Long> asked = new HashMap<>();

    private final Map<String, Long> refundedByBank = new HashMap<>();

    /** The intents for which it is no longer plain what the booker is owed, since one refund may stand in for another. */
    private final Set<String> muddled = new HashSet<>();

    /** Those whose operator has paid again, though the warning said that another refund may have replaced the failed one. */
    private final Set<String> paidInDoubt = new HashSet<>();

    private final Set<UUID> everCancelled = new HashSet<>();
    private final Map<UUID, Long> paidOutByBank = new LinkedHashMap<>();
    private Stored stored = new Stored(new MemoryPayments.Tables(), new MemoryLedger.Tables(), new HashSet<>());
    private Stored backup;

    private record Stored(MemoryPayments.Tables payments, MemoryLedger.Tables ledger, Set<UUID> cancelled) {
        Stored copy() {
            return new Stored(payments.copy(), ledger.copy(), new HashSet<>(cancelled));
        }
    }

    Story(StripeStandIn stripe, VippsStandIn vipps, Random random) {
        this.random = random;
        this.outside = new Outside(stripe, vipps, random);
        start(false);
        for (Provider provider : List.of(Provider.STRIPE, Provider.STRIPE, Provider.VIPPS)) {
            if (random.nextInt(6) == 0) {
                outside.changeTheWeather();
            }
            UUID id = UUID.randomUUID();
            bookings.put(id, provider);
            bus.fire(new BookingApproved(id, TENANT, "hall", Instant.EPOCH, Instant.EPOCH, PRICE, provider, null));
        }
    }

    private void start(boolean isRestored) {
        bus = new TestBus().attempts(2);
        ledger = new MemoryLedger(bus, stored.ledger(), isRestored);
        payments = new MemoryPayments(bus, stored.payments());
    }

    void step() {
        UUID booking = pick(List.copyOf(bookings.keySet()));
        switch (random.nextInt(24)) {
            case 0, 1, 2, 3, 4, 5, 6, 7 -> {
                List<String> known = payments.intentsOf(booking);
                if (!known.isEmpty()) {
                    actOn(known.get(known.size() - 1));
                }
            }
            case 8, 9, 10, 11 -> outside.sendSomeWebhooks(payments::receive);
            case 12, 13 -> cancelOrPayAgain(booking);
            case 14, 15 -> close();
            case 16 -> visitTheBank();
            case 17 -> outside.changeTheWeather();
            case 18, 19 -> endDeadLetters();
            case 20 -> applyARemedy();
            case 21 -> outside.settleToBank();
            case 22 -> backUpOrRestore();
            default -> bus.advance(Duration.ofMinutes(10));
        }
        ledger.goOn(random.nextInt(3));
        note();
        assertThat(payments.payable(booking)).isLessThanOrEqualTo(1);
    }

    private void note() {
        bookings.keySet()
                .forEach(booking -> payments.intentsOf(booking).forEach(intent -> intents.put(intent, booking)));
        seen.addAll(ledger.kinds());
        payments.overview().forEach(shown -> seen.add(shown.concern()));
        seen.add(ledger.payouts("uncovered") > 0 ? "uncovered" : "");
        seen.add(ledger.debt() > 0 ? "debt" : "");
        seen.add(
                bookings.keySet().stream().anyMatch(booking -> payments.attempts(booking) > 1) ? "second attempt" : "");
    }

    private void actOn(String intent) {
        long part = 100L * random.nextInt(1, 15);
        switch (outside.paid(intent) == 0 ? -1 : random.nextInt(8)) {
            case -1 -> outside.pay(intent);
            case 0, 1, 2 -> {
                payments.overview().stream()
                        .filter(shown -> shown.intent().equals(intent))
                        .forEach(this::noteDoubt);
                asked.merge(intent, payments.refund(intent, part), Long::sum);
            }
            case 3, 4 -> outside.failARefund(intent);
            case 5 -> {
                // The provider would allow it, but an operator who has paid from the bank knows better.
                if (!refundedByBank.containsKey(intent)) {
                    muddled.add(intent);
                    asked.merge(intent, outside.refundInDashboard(intent, part), Long::sum);
                }
            }
            default -> {
                muddled.add(intent);
                outside.dispute(intent, part);
            }
        }
    }

    private void cancelOrPayAgain(UUID booking) {
        if (stored.cancelled().contains(booking)) {
            return;
        }
        if (random.nextInt(4) == 0) {
            stored.cancelled().add(booking);
            everCancelled.add(booking);
            bus.fire(new BookingCancelled(booking, TENANT));
        } else {
            bus.fire(new PaymentRequested(
                    booking,
                    TENANT,
                    PRICE,
                    bookings.get(booking),
                    payments.attempts(booking) + 1,
                    "hall",
                    Instant.EPOCH));
        }
    }

    void close() {
        bus.fire(new ReadBalance(Provider.STRIPE), new ReadBalance(Provider.VIPPS));
        Set<UUID> open = new HashSet<>(ledger.payoutsThatAre("held").keySet());
        open.addAll(ledger.payoutsThatAre("uncovered").keySet());
        ledger.close();
        assertThat(open)
                .as("the payouts from before a restore")
                .containsAll(ledger.payoutsThatAre("held").keySet());
        assertThat(ledger.payouts("prepared")).isLessThanOrEqualTo(Math.max(0, owedToTenant(payments::kept)));
    }

    /** The operator pays what the list calls prepared, and has at times paid what is uncovered or withdrawn too. */
    private void visitTheBank() {
        if (ledger.awaitsComparison() && random.nextBoolean()) {
            ledger.compareWith(paidOutByBank, TENANT);
        }
        ledger.payoutsThatAre("prepared").forEach((id, amount) -> pay(id, amount, false));
        if (!ledger.awaitsComparison()) {
            ledger.payoutsThatAre("uncovered").forEach((id, amount) -> {
                if (random.nextBoolean()) {
                    ledger.withdraw(id);
                }
                if (random.nextBoolean()) {
                    pay(id, amount, true);
                }
            });
        }
    }

    private void pay(UUID payout, long amount, boolean alreadyPaid) {
        assertThat(paidOutByBank.put(payout, amount))
                .as("an earlier payment of the same payout")
                .isNull();
        ledger.confirm(payout, alreadyPaid);
    }

    private void endDeadLetters() {
        if (random.nextBoolean()) {
            outside.clearUp();
        }
        if (random.nextBoolean()) {
            bus.replay();
        } else {
            bus.deadLetters().forEach(dead -> seen.add("discarded " + dead.topic()));
            bus.discard("given up");
        }
    }

    private void applyARemedy() {
        List<MemoryPayments.Shown> shown = payments.overview().stream()
                .filter(one -> !one.remedies().isEmpty())
                .toList();
        if (!shown.isEmpty()) {
            apply(pick(shown));
        }
    }

    private void apply(MemoryPayments.Shown shown) {
        // Money that the operator keeps needs a correction, which no rule decides.
        Warnings.Remedy remedy = pick(shown.remedies().stream()
                .filter(one -> !(shown.concern().equals("NOT_THE_PRICE")
                        && one.button().equals("Dealt with")))
                .toList());
        String intent = shown.intent();
        if (remedy.button().equals("Paid from the bank")) {
            // Nothing can stop a transfer, so the operator first looks in the provider's dashboard.
            if (outside.refunded(intent) != payments.refundedByProvider(intent)) {
                return;
            }
            refundedByBank.merge(intent, shown.concern().equals("OWED") ? shown.owed() : shown.refundable(), Long::sum);
            backup = null;
        } else if (remedy.button().equals("Not owed")) {
            muddled.add(intent);
        }
        noteDoubt(shown);
        seen.add(remedy.button());
        bus.transaction(() -> remedy.action().accept("ref " + UUID.randomUUID()));
    }

    private void noteDoubt(MemoryPayments.Shown shown) {
        if (shown.text().contains("may have replaced")) {
            paidInDoubt.add(shown.intent());
        }
    }

    private void backUpOrRestore() {
        if (backup != null) {
            stored = backup.copy();
            muddled.addAll(intents.keySet());
            seen.add("restore");
            start(true);
        } else if (bus.deadLetters().isEmpty() && !ledger.awaitsComparison()) {
            ledger.goOn(Integer.MAX_VALUE);
            backup = stored.copy();
        }
    }

    /** The providers decide what is open, the checks and the balances tell what lost webhooks said, and the operator ends each warning. */
    void finish() {
        outside.clearUp();
        ledger.compareWith(paidOutByBank, TENANT);
        bus.replay();
        note();
        intents.keySet().forEach(outside::decide);
        for (int round = 0; round == 0 || !payments.overview().isEmpty(); round++) {
            assertThat(round)
                    .as("rounds of remedies for %s", payments.overview())
                    .isLessThan(12);
            bus.advance(Duration.ofHours(round == 0 ? 17 : 0));
            while (outside.sendSomeWebhooks(payments::receive)) {
                note();
            }
            close();
            note();
            applyARemedy();
        }
        close();
        ledger.payoutsThatAre("uncovered").keySet().forEach(ledger::withdraw);
        close();
    }

    long inTheBank() {
        return outside.settled() - sum(paidOutByBank.values()) - sum(refundedByBank.values());
    }

    /** What is left of a booking's money that is the tenant's, by the providers' and the bank's own accounts. */
    long trulyKept(UUID booking) {
        return payments.tenantsIntentsOf(booking).stream().mapToLong(this::left).sum();
    }

    private long left(String intent) {
        return outside.left(intent) - refundedByBank.getOrDefault(intent, 0L);
    }

    long owedToTenant(ToLongFunction<UUID> kept) {
        return bookings.keySet().stream()
                        .mapToLong(booking -> stored.cancelled().contains(booking)
                                ? Math.min(0, kept.applyAsLong(booking))
                                : kept.applyAsLong(booking))
                        .sum()
                - sum(paidOutByBank.values());
    }

    void assertThatEachBookerHasWhatTheyAreOwed() {
        intents.forEach((intent, booking) -> {
            long returned = outside.refunded(intent) + refundedByBank.getOrDefault(intent, 0L);
            boolean isKnown = payments.intentsOf(booking).contains(intent);
            boolean isTenants = payments.tenantsIntentsOf(booking).contains(intent);
            assertThat(returned).as("refunded of %s", intent).isLessThanOrEqualTo(outside.paid(intent));
            if (isKnown && (!isTenants || stored.cancelled().contains(booking))) {
                assertThat(left(intent))
                        .as("left of %s, which is the booker's", intent)
                        .isNotPositive();
            } else if (isKnown && !everCancelled.contains(booking) && !paidInDoubt.contains(intent)) {
                long wanted = asked.getOrDefault(intent, 0L);
                assertThat(returned)
                        .as("refunded of %s", intent)
                        .isBetween(muddled.contains(intent) ? 0 : wanted, wanted);
            }
        });
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static long sum(Collection<Long> amounts) {
        return amounts.stream().mapToLong(Long::longValue).sum();
    }
}
