package no.hendelse.payments;

import java.util.List;
import java.util.Optional;
import no.hendelse.catalog.Money;

/** The rules for one payment's disputes. */
final class Disputes {
    private final Payment payment;
    private final List<Dispute> all;

    Disputes(Payment payment, List<Dispute> all) {
        this.payment = payment;
        this.all = all;
    }

    void report(Dispute.Report report) {
        if (all.stream().noneMatch(known -> known.providerId().equals(report.id()))) {
            all.add(new Dispute(payment, report));
        }
        all.stream().filter(known -> known.providerId().equals(report.id())).forEach(known -> known.advance(report));
    }

    /** A dispute can be reported before its capture. It waits for that, which decides whose money it takes. */
    void book() {
        if (payment.captured().minor() > 0) {
            all.forEach(Dispute::tell);
        }
    }

    long withheld() {
        return all.stream().mapToLong(Dispute::withheld).sum();
    }

    /** The provider refunds nothing meanwhile. */
    boolean hasOpenChargeback() {
        return all.stream().anyMatch(dispute -> dispute.state() == Dispute.State.OPEN);
    }

    boolean hasUndecided() {
        return !undecided().isEmpty();
    }

    List<Dispute> undecided() {
        return all.stream().filter(Dispute::isUndecided).toList();
    }

    /** For a provider that tells only of the money: it has taken this much. It never says that a dispute is lost, so it is until it is won. */
    void withhold(Money amount) {
        report(new Dispute.Report(
                payment.id() + ":" + (all.size() + 1), Dispute.State.LOST, amount, 0, "unknown", null));
    }

    /** It has given this much back. Returns false if no dispute has taken that much. */
    boolean giveBack(long amount) {
        Optional<Dispute> taken =
                all.stream().filter(dispute -> dispute.withheld() >= amount).findFirst();
        taken.ifPresent(dispute -> dispute.win(amount));
        return taken.isPresent();
    }

    int count() {
        return all.size();
    }
}
