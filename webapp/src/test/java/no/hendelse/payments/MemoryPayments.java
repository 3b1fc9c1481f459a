package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.InstallationId;
import no.hendelse.bus.testkit.TestBus;
import no.hendelse.catalog.Provider;
import no.hendelse.webhooks.WebhookProvider;
import no.hendelse.webhooks.WebhookRequest;

/** The payments module's own subscribers and rules, with its table in memory. */
@SuppressWarnings("UnnecessaryAssignment") // No container injects here.
public final class MemoryPayments {
    private final List<Payment> all = new ArrayList<>();
    private final Payments payments;
    private final TestBus bus;

    public MemoryPayments(TestBus bus) {
        this.bus = bus;
        payments = bus.inject(new Payments());
        payments.table = new Table();
        Checks checks = bus.inject(new Checks());
        InstallationId installation = new InstallationId() {
            @Override
            public String current() {
                return "in-memory";
            }
        };
        PaymentsSubscriber events = new PaymentsSubscriber();
        events.payments = payments;
        events.checks = checks;
        events.stripe = new StripeEvents();
        events.stripe.payments = payments;
        events.stripe.table = payments.table;
        events.stripe.checks = checks;
        events.stripe.installation = installation;
        StripeSubscriber stripe = new StripeSubscriber();
        stripe.accounts = new StripeAccounts();
        stripe.payments = payments;
        stripe.checks = checks;
        stripe.installation = installation;
        VippsSubscriber vipps = new VippsSubscriber();
        vipps.vipps = Shared.VIPPS;
        vipps.payments = payments;
        vipps.checks = checks;
        bus.add(events, stripe, vipps);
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

    public int attempts(UUID booking) {
        return (int) of(booking).count();
    }

    public long payable(UUID booking) {
        return of(booking)
                .filter(payment -> payment.state().compareTo(Payment.State.CANCELLED) < 0)
                .count();
    }

    /** What has come in and is neither gone nor promised to the booker, as far as the module knows. */
    public long kept(UUID booking) {
        return of(booking).mapToLong(payment -> payment.refunds().refundable()).sum();
    }

    /** As much of it as the API would accept. */
    public void refund(UUID booking, long amount) {
        of(booking)
                .filter(payment -> payment.refunds().refundable() > 0
                        && !payment.disputes().hasOpenChargeback())
                .findFirst()
                .ifPresent(payment -> bus.transaction(() -> payments.refund(
                        payment.id(),
                        UUID.randomUUID(),
                        Math.min(amount, payment.refunds().refundable()))));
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
