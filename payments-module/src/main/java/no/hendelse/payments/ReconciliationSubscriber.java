package no.hendelse.payments;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Completion;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.support.Setting;
import no.hendelse.bus.text.Typed;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.ReadBalance;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.SerialSubscribers;

/** Reads the providers' balances, page by page from where the last reading ended. It is serial, so one reading runs at a time. */
@Subscriber(value = ReadBalance.SUBSCRIBER, timeout = "3m")
class ReconciliationSubscriber {

    /** A longer reading goes on in a new job, so that it neither times out nor keeps the other provider waiting. */
    private static final Duration TURN = Duration.ofSeconds(20);

    private static final Setting SINCE = Setting.named("reconcile.since");

    @Inject
    StripeBalance stripe;

    @Inject
    VippsBalance vipps;

    @Inject
    Reconciliation reconciliation;

    @Inject
    BalanceTable table;

    @Inject
    EventBus bus;

    void check(@Observes BusStarting start) {
        SerialSubscribers.require(ReadBalance.SUBSCRIBER, "each reading of a balance goes on from the one before it");
        if (since().isAfter(Instant.now())) {
            throw SINCE.invalid("is in the future, so nothing would be booked");
        }
    }

    @Handles(external = true, ifDiscarded = "Nothing is lost: the next close reads from where the last reading ended.")
    Completion on(ReadBalance job) throws IOException, InterruptedException {
        BalanceReport report = job.provider() == Provider.STRIPE ? stripe : vipps;
        Instant since = since();
        Instant deadline = Instant.now().plus(TURN);
        try {
            BalanceReport.Page page;
            do {
                page = report.read(table.cursor(job.provider(), since), since);
                page.lines().stream()
                        .filter(line -> !line.at().isBefore(since))
                        .forEach(line -> reconciliation.take(report, line));
                table.save(job.provider(), page.cursor(), since);
            } while (page.hasMore() && Instant.now().isBefore(deadline));
            return page.hasMore() ? () -> bus.enqueue(job) : reconciliation::matchLate;
        } catch (BalanceReport.Denied denial) {
            return () -> table.deny(job.provider(), requireNonNull(denial.getMessage()));
        }
    }

    private static Instant since() {
        return SINCE.find(day -> Typed.date("it", day))
                .map(day -> BooksZone.endOf(day.minusDays(1)))
                .orElse(Instant.EPOCH);
    }
}
