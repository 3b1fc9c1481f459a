package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.function.Consumer;
import no.hendelse.bus.Environment;
import no.hendelse.bus.endpoints.Endpoint;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.http.Problem;

/** One endpoint, with the requests that were made to it. */
@Named("hendelseEndpoint")
@RequestScoped
public class EndpointPage extends ConsolePage<EndpointPage.View> {
    private static final int ATTEMPTS = 50;

    @Inject
    Endpoints endpoints;

    @Inject
    Subscribers subscribers;

    private String secret = "";

    public record View(Endpoint endpoint, Counts counts, Page<Endpoint.Attempt> attempts) {}

    static Endpoint named(Endpoints endpoints) {
        String id = Parameters.require("id");
        return endpoints
                .find(id)
                .orElseThrow(() -> Problem.notFound("There is no endpoint " + id + " in "
                        + Environment.current().id() + "."));
    }

    @Override
    View load() {
        Endpoint endpoint = named(endpoints);
        return new View(
                endpoint,
                subscribers.get(endpoint.subscriber()).counts(),
                endpoints.attempts(endpoint, Parameters.newestFirst(ATTEMPTS)));
    }

    public void test() {
        change(endpoint -> endpoints.test(endpoint, Parameters.operator()));
    }

    public void rotate() {
        change(endpoint -> secret = endpoints
                .rotate(endpoint, Parameters.filters().overlap(), Parameters.operator())
                .secret());
    }

    public void move() {
        change(endpoint -> endpoints.move(endpoint, Parameters.require("url"), Parameters.operator()));
    }

    private void change(Consumer<Endpoint> action) {
        act(() -> action.accept(named(endpoints)));
        reload();
    }

    public String getSecret() {
        return secret;
    }
}
