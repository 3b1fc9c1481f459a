package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.LocalDate;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.ReadBalance;

/** Enqueues the jobs of a close, in a transaction of their own or the caller's. */
@ApplicationScoped
@Transactional
class CloseRequests {

    @Inject
    EventBus bus;

    /** Returns the job's id. */
    String close(LocalDate day) {
        return bus.enqueue(new CloseDay(day));
    }

    void readBalances() {
        Stream.of(Provider.values())
                .filter(provider -> provider.hasAccountIn(Environment.current()))
                .forEach(provider -> bus.enqueue(new ReadBalance(provider)));
    }
}
