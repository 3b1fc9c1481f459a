package no.hendelse.payments;

import java.util.List;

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
        return all.stream().anyMatch(Dispute::isUndecided);
    }

    int count() {
        return all.size();
    }
}
