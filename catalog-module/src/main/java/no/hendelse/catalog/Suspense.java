package no.hendelse.catalog;

/** Whether a payment's money waits in suspense for a person, and why. Money in suspense is never paid out to the tenant. */
public enum Suspense {
    /** It is the tenant's. */
    NONE,
    /** It is not the booking's price. */
    MISMATCHED,
    /** No booking waits for it: another payment has paid the booking, or a restore has lost the record of this one. */
    UNCLAIMED
}
