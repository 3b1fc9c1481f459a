package no.hendelse.audit;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.util.UUID;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Replies;
import no.hendelse.platform.Downloads;
import no.hendelse.platform.Idempotency;
import no.hendelse.platform.Listings;

@Path("/api/gdpr")
@RequestScoped
public class GdprResource {
    @Inject
    SubjectRequests requests;

    @Inject
    Idempotency idempotency;

    @Inject
    Exports exports;

    @Inject
    Listings listings;

    @Context
    HttpServletRequest http;

    private record Command(SubjectRequest.Kind kind, String email) {}

    @POST
    @Path("exports")
    public Response export() {
        return create(SubjectRequest.Kind.EXPORT);
    }

    @POST
    @Path("erasures")
    public Response erase() {
        return create(SubjectRequest.Kind.ERASURE);
    }

    private Response create(SubjectRequest.Kind kind) {
        Command command = new Command(
                kind, Input.email("email", JsonBody.of(http, "email").text("email")));
        UUID id = idempotency.once(
                http.getHeader("Idempotency-Key"), command, fresh -> requests.create(fresh, kind, command.email()));
        return Replies.accepted(requests.view(id));
    }

    @GET
    @Path("requests")
    public Response list(@Context UriInfo uri) {
        return listings.list(SubjectRequest.class, uri, SubjectRequest::view);
    }

    @GET
    @Path("requests/{id}")
    public Response get(@PathParam("id") String id) throws IOException {
        SubjectRequest.View request = requests.view(Input.pathId("request", id));
        return Downloads.whole(MediaType.APPLICATION_JSON, out -> exports.write(request, out))
                .build();
    }

    @POST
    @Path("requests/{id}/cancel")
    public Response cancel(@PathParam("id") String id) {
        JsonBody.requireEmpty(http);
        return Replies.ok(requests.cancel(Input.pathId("request", id)));
    }
}
