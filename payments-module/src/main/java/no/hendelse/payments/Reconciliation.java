package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import no.hendelse.catalog.BalanceChanged;
import no.hendelse.catalog.Money;

/** Accounts for each line of a provider's balance once, so that the ledger's {@code receivable} is what the provider holds. */
@ApplicationScoped
class Reconciliation {

    @Inject
    BalanceTable table;

    @Inject
    Event<BalanceChanged> changes;

    /** A transaction for each line, so that a reading never holds two bookings' locks. */
    @Transactional
    void take(BalanceReport report, BalanceLine line) {
        if (!table.add(line)) {
            return;
        }
        announce(line, BalanceChanged.Kind.FEE, ":fee", line.fee().negated());
        switch (line.kind()) {
            case FEE -> announce(line, BalanceChanged.Kind.FEE, "", line.amount());
            case SETTLEMENT -> announce(line, BalanceChanged.Kind.SETTLEMENT, "", line.amount());
            case INTERNAL -> {}
            case PAYMENT, OTHER -> {
                if (line.kind() == BalanceLine.Kind.PAYMENT && report.apply(line)) {
                    exchange(line);
                } else {
                    table.addUnmatched(line);
                    announce(line, BalanceChanged.Kind.UNMATCHED, "", line.amount());
                }
            }
        }
    }

    /** A payment that has turned up has booked its own money, so its lines must no longer count as unmatched. */
    @Transactional
    void matchLate() {
        for (BalanceLine line : table.takeMatched()) {
            announce(
                    line,
                    BalanceChanged.Kind.UNMATCHED,
                    ":matched",
                    line.amount().negated());
            exchange(line);
        }
    }

    /** The payment is booked in the booker's currency, and the provider holds another. */
    private void exchange(BalanceLine line) {
        if (!line.original().currency().equals(line.amount().currency())) {
            announce(
                    line, BalanceChanged.Kind.EXCHANGE, ":from", line.original().negated());
            announce(line, BalanceChanged.Kind.EXCHANGE, ":to", line.amount());
        }
    }

    private void announce(BalanceLine line, BalanceChanged.Kind kind, String part, Money amount) {
        if (amount.minor() != 0) {
            changes.fire(new BalanceChanged(line.provider(), kind, line.id() + part, amount, line.at()));
        }
    }
}
