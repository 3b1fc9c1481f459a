package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.InstallationId;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.bus.testkit.TestBus;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.Suspense;
import no.hendelse.it.support.Copies;
import no.hendelse.webhooks.WebhookProvider;
import no.hendelse.webhooks.WebhookRequest;

/** The payments module's own subscribers and rules, with its tables in memory. */
public final class MemoryPayments {
    private final Tables tables;
    private final List<Payment> all;
    private final Payments payments = new Payments() {
        @Override
        void changeNow(UUID id, Consumer<Payment> change) {
            bus.transaction(() -> change(id, change));
        }
    };
    private final Checks checks = new Checks();
    private final PaymentWarnings warnings = new PaymentWarnings();
    private TestBus bus;

    /** All that the module stores. */
    public static final class Tables {
        private List<Payment> payments = new ArrayList<>();
        private Map<Provider, String> cursors = new HashMap<>();
        private Set<String> lines = new HashSet<>();
        private List<BalanceLine> unmatched = new ArrayList<>();

        public Tables copy() {
            Tables copy = new Tables();
            copy.payments = Copies.of(payments);
            copy.cursors = Copies.of(cursors);
            copy.lines = Copies.of(lines);
            copy.unmatched = Copies.of(unmatched);
            return copy;
        }
    }

    public MemoryPayments(TestBus bus, Tables tables) {
        this.bus = bus;
        this.tables = tables;
        this.all = tables.payments;
        bus.provide(
                payments,
                checks,
                warnings,
                new Table(),
                new Balances(),
                new PaymentRemedies(),
                new DiscardedCalls(),
                new RefundHold(),
                new Reconciliation() {
                    @Override
                    void take(BalanceReport report, BalanceLine line) {
                        bus.transaction(() -> super.take(report, line));
                    }
                },
                new StripeAccounts(),
                new StripeEvents(),
                new StripeBalance(),
                new VippsBalance(),
                Shared.VIPPS,
                new InstallationId() {
                    @Override
                    public String current() {
                        return "in-memory";
                    }
                },
                // It books nothing.
                new UnknownMoney() {
                    @Override
                    void captured(
                            Provider provider, String intentId, String operationId, Money amount, Instant reportedAt) {}

                    @Override
                    void refunded(String intentId, String refundId, long amount) {}
                });
        bus.add(
                new PaymentsSubscriber(),
                new StripeSubscriber(),
                new VippsSubscriber(),
                new ReconciliationSubscriber());
        // A backup has the planned checks too.
        bus.transaction(() ->
                all.stream().filter(payment -> payment.intentId().isPresent()).forEach(checks::start));
    }

    /** An HTTP client has threads of its own, so all cases share one. */
    private static final class Shared {
        static final VippsClient VIPPS = new VippsClient();
    }

    /** A webhook whose signature was right. */
    public void receive(Provider provider, String body) {
        WebhookProvider reader = provider == Provider.STRIPE ? new StripeWebhook() : new VippsWebhook();
        bus.fire(reader.read(new WebhookRequest(body.getBytes(UTF_8), header -> null), Environment.SANDBOX)
                .event());
    }

    /** Oldest first. */
    public List<String> intentsOf(UUID booking) {
        return of(booking).flatMap(payment -> payment.intentId().stream()).toList();
    }

    /** Those whose money is the tenant's. */
    public List<String> tenantsIntentsOf(UUID booking) {
        return of(booking)
                .filter(payment -> payment.suspense() == Suspense.NONE)
                .flatMap(payment -> payment.intentId().stream())
                .toList();
    }

    public int attempts(UUID booking) {
        return of(booking).mapToInt(Payment::attempt).max().orElse(0);
    }

    public long payable(UUID booking) {
        return of(booking)
                .filter(payment -> payment.state().isOpen() && payment.intent().isWanted())
                .count();
    }

    /** What is the tenant's, and is neither gone nor promised to the booker, as far as the module knows. */
    public long kept(UUID booking) {
        return of(booking)
                .filter(payment -> payment.suspense() == Suspense.NONE)
                .mapToLong(payment ->
                        payment.refunds().refundable() - payment.refunds().owed())
                .sum();
    }

    /** What the module believes that the provider has refunded of an intent, or is refunding. */
    public long refundedByProvider(String intent) {
        return all.stream()
                .filter(payment -> payment.intentId().equals(Optional.of(intent)))
                .flatMap(payment -> payment.refunds().views().stream())
                .filter(refund -> refund.state().matches("pending|succeeded") && refund.bankReference() == null)
                .mapToLong(Refund.View::amount)
                .sum();
    }

    /** Asks for as much of it as the API would accept. Returns the part that does not merely replace a refund that has failed. */
    public long refund(String intent, long most) {
        Payment payment = all.stream()
                .filter(one -> one.intentId().equals(Optional.of(intent)))
                .findFirst()
                .orElseThrow();
        long amount = payment.disputes().hasOpenChargeback()
                ? 0
                : Math.min(most, payment.refunds().refundable());
        long owed = payment.refunds().owed();
        if (amount > 0) {
            bus.transaction(() -> payments.refund(payment.id(), UUID.randomUUID(), amount, null));
        }
        return Math.max(0, amount - owed);
    }

    /** A line of the overview. */
    public record Shown(
            String concern, String text, String intent, long owed, long refundable, List<Warnings.Remedy> remedies) {}

    public List<Shown> overview() {
        return all.stream()
                .flatMap(payment -> Stream.of(Concern.values())
                        .filter(payment.concerns()::shows)
                        .map(concern -> new Shown(
                                concern.name(),
                                warnings.advise(concern, payment).text(),
                                payment.intentId().orElse(""),
                                payment.refunds().owed(),
                                payment.refunds().refundable(),
                                warnings.advise(concern, payment).remedies())))
                .toList();
    }

    /** The sum of the lines that the overview shows as unmatched. */
    public long unmatched() {
        return tables.unmatched.stream()
                .mapToLong(line -> line.amount().minor())
                .sum();
    }

    private final class Balances extends BalanceTable {
        @Override
        String cursor(Provider provider, Instant since) {
            return tables.cursors.getOrDefault(provider, "");
        }

        @Override
        void save(Provider provider, String cursor, Instant since) {
            tables.cursors.put(provider, cursor);
        }

        @Override
        boolean add(BalanceLine line) {
            return tables.lines.add(line.id());
        }

        @Override
        void addUnmatched(BalanceLine line) {
            tables.unmatched.add(line);
        }

        @Override
        List<BalanceLine> takeMatched() {
            List<BalanceLine> matched = tables.unmatched.stream()
                    .filter(line -> new Table()
                            .idOfIntent(Provider.STRIPE, line.subject())
                            .isPresent())
                    .toList();
            tables.unmatched.removeAll(matched);
            return matched;
        }
    }

    private Stream<Payment> of(UUID booking) {
        return all.stream().filter(payment -> payment.bookingId().equals(booking));
    }

    private final class Table extends PaymentTable {
        @Override
        void add(Payment payment) {
            all.add(payment);
        }

        @Override
        List<Payment> lockAllOf(UUID bookingId) {
            return of(bookingId).toList();
        }

        @Override
        Optional<Payment> find(UUID id) {
            return all.stream().filter(payment -> payment.id().equals(id)).findFirst();
        }

        @Override
        Optional<UUID> bookingOf(UUID id) {
            return find(id).map(Payment::bookingId);
        }

        @Override
        Optional<UUID> idOfIntent(Provider provider, String intentId) {
            return all.stream()
                    .filter(payment -> payment.intentId().equals(Optional.of(intentId)))
                    .map(Payment::id)
                    .findFirst();
        }
    }
}
