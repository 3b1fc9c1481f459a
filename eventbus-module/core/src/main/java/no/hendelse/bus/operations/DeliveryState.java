package no.hendelse.bus.operations;

import java.util.Locale;

/** Where a delivery stands. The last two are settled. */
public enum DeliveryState {
    PENDING,
    FAILING,
    HELD,
    DEAD,
    DELIVERED,
    DISCARDED;

    /** The name in the tables and the API. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
