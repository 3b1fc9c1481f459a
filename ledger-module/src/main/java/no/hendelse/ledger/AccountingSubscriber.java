package no.hendelse.ledger;

import jakarta.inject.Inject;
import java.time.LocalDate;
import java.time.ZoneOffset;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.DailyAtSix;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.catalog.SubscriptionUpgraded;

/** Keeps each tenant's statement, and has each day closed. */
@Subscriber(value = "accounting", batch = 50)
class AccountingSubscriber {
    @Inject
    Books books;

    @Inject
    Ledger ledger;

    @Inject
    EventBus bus;

    @Handles
    void on(MoneyEvent event, Envelope envelope) {
        ledger.entryOf(event, envelope.id()).flatMap(StatementLine::of).ifPresent(books::add);
    }

    @Handles
    void on(PayoutCompleted event) {
        add(
                "payout:" + event.payoutId(),
                event.tenantId(),
                "payout",
                "Bank reference " + event.bankReference(),
                event.amount());
    }

    @Handles
    void on(SubscriptionUpgraded event, Envelope envelope) {
        add(
                envelope.id(),
                event.tenantId(),
                "subscription",
                "To invoice each month for the plan " + event.plan(),
                event.price());
    }

    @Handles
    void on(DailyAtSix event) {
        bus.enqueue(
                new CloseDay(LocalDate.ofInstant(event.dueAt(), ZoneOffset.UTC).minusDays(1)));
    }

    private void add(String reference, String tenantId, String kind, String description, Money amount) {
        books.add(new StatementLine(reference, tenantId, kind, description, amount));
    }
}
