package no.hendelse.bus.internal.admin;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a delivery stands. The last two are settled. */
public enum DeliveryState {
    PENDING,
    FAILING,
    HELD,
    DEAD,
    DELIVERED,
    DISCARDED;

    public boolean isSettled() {
        return this == DELIVERED || this == DISCARDED;
    }

    /** The name in the tables and the API. */
    @JsonValue
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
