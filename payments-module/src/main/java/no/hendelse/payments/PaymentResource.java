package no.hendelse.payments;

import com.fasterxml.jackson.annotation.JsonInclude;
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
import java.util.List;
import java.util.Map;
import java.util.UUID;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;
import no.hendelse.http.Replies;
import no.hendelse.platform.Idempotency;
import no.hendelse.platform.Listings;
import no.hendelse.platform.Logbook;
import org.jspecify.annotations.Nullable;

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

    @Inject
    Idempotency idempotency;

    @Inject
    OperatorLog log;

    /** Without a null, so that a key from before there were bank references still means the same request. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record RefundCommand(
            UUID paymentId, long amount, @Nullable String bankReference) {}

    @GET
    public Response list(@Context UriInfo uri) {
        return listings.list(Payment.class, uri, payment -> payment.view(true), Listings.By.BOOKING);
    }

    @POST
    @Path("{id}/refunds")
    public Response refund(@PathParam("id") String id, @Context HttpServletRequest http) {
        UUID paymentId = Input.pathId("payment", id);
        JsonBody body = JsonBody.of(http, "amount", "bankReference");
        String bankReference = body.optionalText("bankReference").orElse(null);
        RefundCommand command = new RefundCommand(paymentId, body.wholeNumber("amount"), bankReference);
        if (command.amount() < 1) {
            throw Problem.badRequest("amount must be at least 1, in the currency's minor unit");
        }
        UUID refundId = idempotency.once(http.getHeader("Idempotency-Key"), command, fresh -> {
            Payment payment = payments.refund(paymentId, fresh, command.amount(), bankReference);
            if (bankReference != null) {
                Logbook.of(log, http, null)
                        .add(
                                "Recorded a refund of " + payment.money(command.amount()) + " for the booking "
                                        + payment.bookingId() + ", with the bank's reference " + bankReference,
                                payment.bookingId().toString());
            }
        });
        return Replies.accepted(Map.of("id", refundId, "paymentId", command.paymentId(), "amount", command.amount()));
    }

    @GET
    @Path("{id}/refunds")
    public Response refunds(@PathParam("id") String id, @Context UriInfo uri) {
        List<Refund.View> refunds = payments.read(
                Input.pathId("payment", id), payment -> payment.refunds().views());
        return Replies.ok(new Query(uri).window().slice(refunds));
    }

    @POST
    @Path("{id}/simulate")
    public Response simulate(@PathParam("id") String id, @Context HttpServletRequest http) {
        Outcome outcome = Input.choice("outcome", JsonBody.of(http, "outcome").text("outcome"), Outcome.class);
        return Replies.ok(payments.simulate(Input.pathId("payment", id), outcome == Outcome.CAPTURED));
    }
}
