package no.hendelse.booking;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.UUID;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Replies;
import no.hendelse.platform.Idempotency;
import no.hendelse.platform.Listings;
import org.jspecify.annotations.Nullable;

@Path("/api/bookings")
@RequestScoped
public class BookingResource {
    @Inject
    Bookings bookings;

    @Inject
    Idempotency idempotency;

    @Inject
    Listings listings;

    @POST
    public Response create(@HeaderParam("Idempotency-Key") @Nullable String key, @Context HttpServletRequest http) {
        BookingRequest request = BookingRequest.read(JsonBody.of(http, BookingRequest.FIELDS));
        UUID id = idempotency.once(key, request, fresh -> bookings.create(fresh, request));
        return Replies.created("/api/bookings/" + id, bookings.view(id));
    }

    @GET
    public Response list(@Context UriInfo uri) {
        return listings.list(Booking.class, uri, Booking::view);
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return Replies.ok(bookings.view(Input.pathId("booking", id)));
    }

    @POST
    @Path("{id}/approve")
    public Response approve(@PathParam("id") String id, @Context HttpServletRequest http) {
        JsonBody.requireEmpty(http);
        return Replies.ok(bookings.decide(Input.pathId("booking", id), Booking::approve));
    }

    @POST
    @Path("{id}/reject")
    public Response reject(@PathParam("id") String id, @Context HttpServletRequest http) {
        JsonBody.requireEmpty(http);
        return Replies.ok(bookings.decide(Input.pathId("booking", id), Booking::reject));
    }

    @POST
    @Path("{id}/cancel")
    public Response cancel(@PathParam("id") String id, @Context HttpServletRequest http) {
        JsonBody.requireEmpty(http);
        return Replies.ok(bookings.decide(Input.pathId("booking", id), Booking::cancel));
    }

    @POST
    @Path("{id}/pay")
    public Response pay(@PathParam("id") String id, @Context HttpServletRequest http) {
        JsonBody.requireEmpty(http);
        return Replies.accepted(bookings.decide(Input.pathId("booking", id), Booking::payAgain));
    }
}
