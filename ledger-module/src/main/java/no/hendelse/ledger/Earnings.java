package no.hendelse.ledger;

/**
 * What a booking has put on its tenant's payable.
 *
 * @param net its captures, less its refunds and chargebacks
 * @param reserved its refunds that have been accepted and have not gone through yet
 */
record Earnings(long net, boolean cancelled, long reserved) {
    /** A cancelled booking's money is the booker's. If more has gone back than came in, the tenant owes that all the same. */
    long owed() {
        return cancelled ? Math.min(0, net - reserved) : net - reserved;
    }
}
