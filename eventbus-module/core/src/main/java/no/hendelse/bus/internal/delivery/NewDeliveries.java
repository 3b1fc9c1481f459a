package no.hendelse.bus.internal.delivery;

import java.util.List;

/**
 * What one round of this node's relay has made for one subscriber. Times are by {@link System#nanoTime()}.
 *
 * @param free whether they may all run without a read: nothing stops the subscriber, and no touched delivery has one of their keys
 * @param wakes false if the subscriber is paused or removed
 * @param roundBegan when the round began
 * @param aloneSince since when this relay has drawn every position, so that it has told the lanes of every new delivery
 */
public record NewDeliveries(List<Due> deliveries, boolean free, boolean wakes, long roundBegan, long aloneSince) {}
