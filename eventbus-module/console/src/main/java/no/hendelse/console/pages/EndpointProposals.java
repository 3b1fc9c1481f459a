package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.stream.Stream;
import no.hendelse.bus.endpoints.Endpoint;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.internal.admin.EventFilter;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.support.Durations;
import org.jspecify.annotations.Nullable;

/** The actions on endpoints. */
@RequestScoped
class EndpointProposals {
    @Inject
    Endpoints endpoints;

    @Inject
    Subscribers subscribers;

    @Inject
    Words words;

    @Inject
    Stoppages stoppages;

    @Inject
    Events events;

    private Endpoint endpoint() {
        return endpoints.get(Parameters.require("id"));
    }

    Proposal create() {
        Endpoint.Request request = new Endpoint.Request(
                Parameters.require("url"),
                Stream.of(Parameters.require("topics").split("[,;\\s]+"))
                        .filter(topic -> !topic.isEmpty())
                        .toList(),
                Parameters.find("tenantId").orElse(null),
                Parameters.find("cloudEvents").isPresent() ? Endpoint.Format.CLOUDEVENTS : Endpoint.Format.STANDARD,
                Parameters.find("personalData").isPresent(),
                Parameters.find("providerEvents").isPresent());
        Endpoints.Preview preview = endpoints.preview(request);
        Proposal proposal = new Proposal("Create endpoint", "Send events to " + preview.url() + "?")
                .says("From now on it gets " + words.list(preview.topics())
                        + (request.tenantId() == null
                                ? ", of every tenant."
                                : ", of the tenant " + request.tenantId() + " alone."))
                .says(
                        request.format() == Endpoint.Format.CLOUDEVENTS
                                ? "Each is sent as a CloudEvent."
                                : "Each is sent as a Standard Webhook.")
                .says(request.personalData() ? "Personal data is sent unmasked." : "Personal data is masked.")
                .saysAny(doubtAbout(request.tenantId()))
                .given(preview.topics())
                .shows(operator -> endpoints.create(request, null, operator).secret());
        endpoints.all().stream()
                .filter(other -> other.url().equals(preview.url()))
                .findFirst()
                .ifPresent(other -> proposal.says(
                        other.subscriber() + " sends to " + other.url() + " already. This is another endpoint."));
        return request.providerEvents()
                ? proposal.says("Providers' raw events are sent whole, with any personal data in them.")
                : proposal;
    }

    private String doubtAbout(@Nullable String tenant) {
        return tenant == null
                        || events
                                .search(
                                        new EventFilter(null, null, null, tenant, null, null, null),
                                        new Window(1, null, true))
                                .items()
                                .stream()
                                .anyMatch(event -> tenant.equals(event.tenantId()))
                ? ""
                : "No stored event has the tenant " + tenant
                        + ". If that is mistyped, or in another letter case, the endpoint will get nothing.";
    }

    Proposal test() {
        Endpoint endpoint = endpoint();
        return new Proposal("Send a test", "Send a test to " + endpoint.subscriber() + "?")
                .says("One signed request of the type endpoint.test goes to " + endpoint.url()
                        + ". It has no data, and is not retried.")
                .given(endpoint.url())
                .doesAfterCommit(operator -> endpoints.prepareTest(endpoint, operator));
    }

    Proposal move() {
        Endpoint endpoint = endpoint();
        String typed = Parameters.require("url");
        String shown = endpoints
                .previewMove(endpoint, typed)
                .orElseThrow(() -> Proposal.nothingToDo(endpoint.subscriber() + " has that URL already."));
        SubscriberStatus subscriber = subscribers.get(endpoint.subscriber());
        return new Proposal("Move", "Move " + endpoint.subscriber() + " to " + shown + "?")
                .says("Nothing more is sent to " + endpoint.url() + ". Its secret stays the same.")
                .says("Deliveries that are failing go to the new URL "
                        + (endpoint.state().equals("active") ? "at once" : "first") + ". There "
                        + (subscriber.counts().failing() == 1 ? "is " : "are ")
                        + words.number(subscriber.counts().failing()) + " now.")
                .says(
                        subscriber.counts().dead(),
                        "dead letter stays dead until you replay it.",
                        "dead letters stay dead until you replay them.")
                .saysAny(endpoint.state().equals("active") ? "" : stoppages.of(subscriber))
                .given(endpoint.url())
                .does(operator -> endpoints.move(endpoint, typed, operator));
    }

    Proposal rotate() {
        Endpoint endpoint = endpoint();
        Duration overlap = Parameters.filters().overlap();
        int signing = endpoints.previewRotation(endpoint, overlap);
        return new Proposal("Rotate the secret", "Give " + endpoint.subscriber() + " a new secret?")
                .says(
                        overlap.isZero()
                                ? "The current secret stops signing at once, so the receiver refuses requests until it has the new one."
                                : "The current secret signs beside the new one for " + Durations.format(overlap)
                                        + ". Give the receiver the new one in that time.")
                .says(
                        signing - 1L,
                        "earlier secret still signs, and will end no later than the current one.",
                        "earlier secrets still sign, and will end no later than the current one.")
                .atMost(signing)
                .shows(operator -> endpoints.rotate(endpoint, overlap, operator).secret());
    }

    Proposal delete() {
        Endpoint endpoint = endpoint();
        return new Proposal("Delete", "Delete " + endpoint.subscriber() + "?")
                .says("Nothing more is sent to " + endpoint.url()
                        + ", and its secret and its list of requests are gone.")
                .discardsUnsettled(subscribers.get(endpoint.subscriber()).unsettled())
                .does(operator -> endpoints.delete(endpoint, operator));
    }
}
