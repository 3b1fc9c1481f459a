package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Job;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Setting;
import no.hendelse.catalog.Provider;

/** Plans when to ask a provider about a payment, so that a webhook which never came changes only how soon we know. */
@ApplicationScoped
class Checks {
    private static final Setting FIRST_AFTER = Setting.named("payment.check.after");

    /** Each wait is four times the last, up to this. From 15 minutes the rounds span 164 days, and a booker has 120 to dispute. */
    private static final Duration LONGEST_WAIT = Duration.ofDays(30);

    private static final int ROUNDS = 11;
    private static final int SINGLE = -1;

    @Inject
    EventBus bus;

    void check(@Observes BusStarting start) {
        firstWait();
    }

    void start(Payment payment) {
        plan(payment, 0);
    }

    void after(Payment payment, int round) {
        if (round != SINGLE
                && (round + 1 < ROUNDS || payment.disputes().hasUndecided())
                && payment.state() != PaymentState.CANCELLED) {
            plan(payment, Math.min(round + 1, ROUNDS));
        }
    }

    /** One that no other follows. It does nothing if there is nothing at a provider to ask about. */
    void now(Payment payment) {
        if (payment.intentId().isPresent() && payment.provider() != Provider.SIMULATOR) {
            bus.enqueue(job(payment, SINGLE));
        }
    }

    private void plan(Payment payment, int round) {
        bus.enqueue(
                job(payment, round),
                Instant.now()
                        .plus(Collections.min(List.of(LONGEST_WAIT, firstWait().multipliedBy(1L << (2 * round))))));
    }

    private static Job job(Payment payment, int round) {
        return payment.provider() == Provider.STRIPE
                ? new Calls.CheckAtStripe(payment.bookingId(), payment.tenantId(), payment.id(), round)
                : new Calls.CheckAtVipps(payment.bookingId(), payment.tenantId(), payment.id(), round);
    }

    private static Duration firstWait() {
        return FIRST_AFTER.find(Durations::parse).orElse(Duration.ofMinutes(15));
    }
}
