package no.hendelse.platform;

import no.hendelse.bus.support.Setting;

/** For a subscriber whose handlers must never run side by side. */
public final class SerialSubscribers {
    private SerialSubscribers() {}

    /** Stops the start if a setting raises the subscriber's concurrency. */
    public static void require(String subscriber, String because) {
        Setting concurrency = Setting.named("subscriber." + subscriber + ".concurrency");
        if (concurrency.find(Integer::valueOf).orElse(1) > 1) {
            throw concurrency.invalid("must be 1, since " + because);
        }
    }
}
