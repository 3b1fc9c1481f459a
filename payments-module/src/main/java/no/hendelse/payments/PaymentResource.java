package no.hendelse.payments;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Replies;
import no.hendelse.platform.Listings;

@Path("/api/payments")
@RequestScoped
public class PaymentResource {
    private enum Outcome {
        CAPTURED,
        FAILED
    }

    @Inject
    Payments payments;

    @Inject
    Listings listings;

    @GET
    public Response list(@Context UriInfo uri) {
        return listings.byBooking(Payment.class, uri, Payment::view);
    }

    @POST
    @Path("{id}/simulate")
    public Response simulate(@PathParam("id") String id, @Context HttpServletRequest http) {
        Outcome outcome = Input.choice("outcome", JsonBody.of(http, "outcome").text("outcome"), Outcome.class);
        return Replies.ok(payments.simulate(Input.pathId("payment", id), outcome == Outcome.CAPTURED));
    }
}
