package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import no.hendelse.bus.endpoints.Endpoint;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Subscribers;

/** One endpoint, with the requests that were made to it. */
@Named("hendelseEndpoint")
@RequestScoped
public class EndpointPage extends ConsolePage<EndpointPage.View> {
    private static final int ATTEMPTS = 50;

    @Inject
    Endpoints endpoints;

    @Inject
    Subscribers subscribers;

    public record View(Endpoint endpoint, Counts counts, Page<Endpoint.Attempt> attempts) {}

    @Override
    View load() {
        Endpoint endpoint = endpoints.get(Parameters.require("id"));
        return new View(
                endpoint,
                subscribers.get(endpoint.subscriber()).counts(),
                endpoints.attempts(endpoint, Parameters.newestFirst(ATTEMPTS)));
    }
}
