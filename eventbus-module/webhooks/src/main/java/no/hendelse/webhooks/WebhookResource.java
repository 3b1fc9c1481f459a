package no.hendelse.webhooks;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Intake;
import no.hendelse.bus.support.DataSources;
import no.hendelse.http.Problem;
import no.hendelse.http.RawBody;
import no.hendelse.http.Replies;
import no.hendelse.http.SandboxLimit;

/** Answers 200 only once the event is committed, so that the provider keeps trying until then. */
@Path("/webhooks/{provider}")
@RequestScoped
public class WebhookResource {
    private static final Logger LOG = Logger.getLogger(WebhookResource.class.getName());

    /** The last failure of each provider and environment that fails now, so that an outage is logged once and not for each request. */
    private static final Map<String, Class<?>> FAILING = new ConcurrentHashMap<>();

    @Inject
    Instance<WebhookProvider> providers;

    @Inject
    Intake intake;

    private record Answer(boolean duplicate) {}

    @POST
    public Response receive(@PathParam("provider") String name, @Context HttpServletRequest http) {
        WebhookProvider provider = providers.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("There is no webhook provider named " + name));
        WebhookRequest request = new WebhookRequest(RawBody.read(http), http::getHeader);
        Environment environment = DataSources.environments().stream()
                .filter(candidate -> WebhookSecrets.of(name, candidate).stream()
                        .anyMatch(secret -> provider.isSigned(request, secret)))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest(
                        "The signature is missing, stale, or not made with a configured " + name + " webhook secret"));
        WebhookProvider.Received received = provider.read(request, environment);
        try (Environment.Scope ignored = SandboxLimit.enter(environment)) {
            return Replies.ok(new Answer(!store(name, received)));
        }
    }

    private boolean store(String name, WebhookProvider.Received received) {
        String source = name + " in " + Environment.current().id();
        try {
            boolean isNew = intake.fireWebhook(
                    "webhook." + name,
                    received.deduplicationKey(),
                    received.event(),
                    requireNonNullElse(received.time(), Instant.EPOCH));
            if (FAILING.remove(source) != null) {
                LOG.info("Webhooks of " + source + " are stored again");
            }
            return isNew;
        } catch (RuntimeException e) {
            if (!e.getClass().equals(FAILING.put(source, e.getClass()))) {
                LOG.warning("A webhook of " + source + " could not be stored: " + e);
            }
            throw new Problem(503, "The webhook could not be stored. Send it again");
        }
    }
}
