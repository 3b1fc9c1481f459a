package no.hendelse.catalog;

import org.jspecify.annotations.Nullable;

/** Money has come in from a booker, or gone back. */
public interface MoneyEvent extends BookingEvent {
    Provider provider();

    /** Where the payment's money is. Null in a stored event from when a booking could have only one payment. */
    @Nullable
    Suspense suspense();

    /** If so, the event is no news for the booking, which may not even exist. */
    default boolean isUnclaimed() {
        return suspense() == Suspense.UNCLAIMED;
    }
}
