package no.hendelse.ledger;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.DailyAtSix;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.catalog.SubscriptionUpgraded;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.DiscardedEvents;
import no.hendelse.platform.SerialSubscribers;

/** Keeps each tenant's statement, and has each day closed. */
@Subscriber(value = AccountingSubscriber.NAME, concurrency = 2, batch = 50)
class AccountingSubscriber {
    static final String NAME = "accounting";

    private static final String NO_LINE = "The tenant's statement lacks the line. " + DiscardedEvents.PREVIEW;

    @Inject
    DiscardedEvents discardedEvents;

    @Inject
    Books books;

    @Inject
    Ledger ledger;

    @Inject
    EventBus bus;

    @Handles(ifDiscarded = NO_LINE)
    void on(MoneyEvent event, Envelope envelope) {
        ledger.entryOf(event, envelope.id()).map(StatementLine::of).ifPresent(lines -> lines.forEach(books::add));
    }

    @Handles(ifDiscarded = NO_LINE)
    void on(PayoutCompleted event) {
        add(
                "payout:" + event.payoutId(),
                event.tenantId(),
                "payout",
                "Bank reference " + event.bankReference(),
                event.amount());
    }

    @Handles(ifDiscarded = NO_LINE)
    void on(SubscriptionUpgraded event, Envelope envelope) {
        add(
                envelope.id(),
                event.tenantId(),
                "subscription",
                "To invoice each month for the plan " + event.plan(),
                event.price());
    }

    @Handles(ifDiscarded = CloseDay.IF_DISCARDED)
    void on(DailyAtSix event) {
        bus.enqueue(new CloseDay(BooksZone.dayOf(event.dueAt()).minusDays(1)));
    }

    void discarded(@Observes Discarded discarded) {
        if (discarded.subscriber().equals(NAME) && !(discarded.event() instanceof DailyAtSix)) {
            discardedEvents.add(discarded);
        }
    }

    void check(@Observes BusStarting start) {
        SerialSubscribers.require("batch", "days are closed in order");
        BooksZone.get();
    }

    private void add(String reference, String tenantId, String kind, String description, Money amount) {
        books.add(new StatementLine(reference, tenantId, kind, description, amount));
    }
}
