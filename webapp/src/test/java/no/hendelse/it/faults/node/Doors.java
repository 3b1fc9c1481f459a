package no.hendelse.it.faults.node;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.Map;
import java.util.UUID;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Replies;
import no.hendelse.webhooks.WebhookProvider;
import no.hendelse.webhooks.WebhookRequest;

/** A command and a webhook, each of which produces one event with the token that its caller has chosen. */
@ApplicationPath("/")
public class Doors extends Application {
    public static final String SECRET = "the harness";
    private static final String KEY = "http-";

    private static Counted event(String token) {
        return new Counted(KEY + token, 1, UUID.fromString(token));
    }

    @Path("commands")
    @RequestScoped
    public static class Commands {
        @Inject
        Books books;

        /** Answers with the token that its query had, which must be that of its body. */
        @POST
        public Response take(@QueryParam("token") String asked, @Context HttpServletRequest request) {
            books.fire(event(JsonBody.of(request, "token").text("token")));
            return Replies.ok(Map.of("token", String.valueOf(asked)));
        }
    }

    @ApplicationScoped
    public static class Webhook implements WebhookProvider {
        @Override
        public String name() {
            return "harness";
        }

        @Override
        public boolean isSigned(WebhookRequest request, String secret) {
            return request.header("Secret").filter(secret::equals).isPresent();
        }

        @Override
        public Received read(WebhookRequest request, Environment environment) {
            String token = request.json().required("token").asString();
            return new Received(token, event(token));
        }
    }

    @ApplicationScoped
    public static class Books {
        @Inject
        Databases databases;

        @Inject
        Event<Counted> counted;

        @Transactional
        void fire(Counted event) {
            counted.fire(event);
        }

        /** The business row, in the transaction that stores the event. */
        void produce(@Observes Counted event) {
            if (event.key().startsWith(KEY)) {
                databases
                        .current()
                        .sql("insert into produced values (:key, 1, :token)")
                        .with("key", event.key())
                        .with("token", event.token())
                        .update();
            }
        }
    }

    /** Or the server would log each request that meets an outage. */
    @Provider
    public static class Refusals implements ExceptionMapper<RuntimeException> {
        @Override
        public Response toResponse(RuntimeException failure) {
            return new Problem(503, failure.toString()).getResponse();
        }
    }
}
