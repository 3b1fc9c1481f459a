package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import no.hendelse.bus.operations.Backlog;
import no.hendelse.platform.DiscardedEvents;

/** What the API has accepted and the ledger has not booked yet. It must count before a tenant is paid. */
@ApplicationScoped
class Arrears {
    /** The subscriber that makes money events of the providers' webhooks. */
    private static final String PAYMENTS = "payments";

    @Inject
    Backlog backlog;

    @Inject
    DiscardedEvents discardedEvents;

    /** Waits at most this long, and returns the tenants whose earlier events the ledger still lacks. Call it outside a transaction. */
    Set<String> await(Duration patience) throws InterruptedException {
        // A webhook names no tenant, so one that is stuck can keep nobody from being paid.
        backlog.awaitEarlier(PAYMENTS, patience.dividedBy(2));
        Set<String> behind = new HashSet<>(backlog.awaitEarlier(LedgerSubscriber.NAME, patience.dividedBy(2)));
        behind.addAll(discardedEvents.tenantsOf(LedgerSubscriber.NAME));
        return behind;
    }
}
