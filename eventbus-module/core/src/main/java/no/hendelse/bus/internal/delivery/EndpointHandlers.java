package no.hendelse.bus.internal.delivery;

import no.hendelse.bus.internal.catalog.SubscriberModel;

/** What sends an endpoint's deliveries. The endpoints module has the one bean of this type. */
public interface EndpointHandlers {
    /** The subscriber with this name, whose handlers are all external. */
    SubscriberModel model(String subscriber);
}
