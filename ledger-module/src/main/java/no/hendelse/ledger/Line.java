package no.hendelse.ledger;

import jakarta.persistence.Embeddable;

/** One side of an entry, in the entry's currency. */
@Embeddable
public class Line {
    private String account = "";
    private long debit;
    private long credit;

    record View(String account, long debit, long credit) {}

    protected Line() {}

    private Line(String account, long debit, long credit) {
        this.account = account;
        this.debit = debit;
        this.credit = credit;
    }

    static Line of(View view) {
        return new Line(view.account(), view.debit(), view.credit());
    }

    static Line debit(String account, long amount) {
        return new Line(account, amount, 0);
    }

    static Line credit(String account, long amount) {
        return new Line(account, 0, amount);
    }

    View view() {
        return new View(account, debit, credit);
    }
}
