package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Instant;
import java.util.List;
import no.hendelse.bus.endpoints.Endpoint;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import org.jspecify.annotations.Nullable;

/** One endpoint, with the requests that were made to it. */
@Named("hendelseEndpoint")
@RequestScoped
public class EndpointPage extends ConsolePage<EndpointPage.View> {
    private static final int ATTEMPTS = 50;

    @Inject
    Endpoints endpoints;

    @Inject
    Subscribers subscribers;

    public record View(
            Endpoint endpoint,
            Counts counts,
            @Nullable Instant throttledUntil,
            List<Instant> earlierSecretsEnd,
            Page<Endpoint.Attempt> attempts) {}

    @Override
    View load() {
        Endpoint endpoint = endpoints.get(Parameters.require("id"));
        SubscriberStatus subscriber = subscribers.get(endpoint.subscriber());
        return new View(
                endpoint,
                subscriber.counts(),
                subscriber.throttledUntil(),
                endpoints.earlierSecretsEnd(endpoint),
                endpoints.attempts(endpoint, Parameters.newestFirst(ATTEMPTS)));
    }
}
