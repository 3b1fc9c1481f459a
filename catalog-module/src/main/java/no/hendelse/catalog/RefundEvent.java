package no.hendelse.catalog;

import java.util.UUID;

/** A change in how much of a payment has been given back. */
public interface RefundEvent extends MoneyEvent {

    UUID paymentId();

    /** The provider's id, or ours where it has none. */
    String refundId();

    Money amount();

    /** What is left of the payment afterwards. */
    Money remaining();

    /** Counts the payment's refund events from 1, so that an old one that comes again can be told from a new one. */
    int sequence();
}
