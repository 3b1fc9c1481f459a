package no.hendelse.bus.internal.runtime;

import java.util.Optional;
import java.util.ServiceLoader;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.support.Setting;

/** Finds the client of the broker that the settings name. */
final class Brokers {
    private static final Setting URL = Setting.named("broker.url");

    private Brokers() {}

    /** Empty if the bus is to work on PostgreSQL alone. */
    static Optional<Broker> configured() {
        return URL.find()
                .filter(url -> !url.equalsIgnoreCase("none"))
                .map(
                        url -> ServiceLoader.load(Broker.class)
                                .findFirst()
                                .orElseThrow(
                                        () -> URL.invalid(
                                                "is set, and the WAR has no client for a broker."
                                                        + " Add the dependency no.hendelse:hendelse-artemis, or set it to none to use PostgreSQL alone")));
    }
}
