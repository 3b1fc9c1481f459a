package no.hendelse.ledger;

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
import java.time.Duration;
import java.util.UUID;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Window;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Query;
import no.hendelse.http.Replies;
import no.hendelse.platform.Idempotency;
import no.hendelse.platform.Listings;
import no.hendelse.platform.Logbook;
import no.hendelse.platform.Restores;

@Path("/api/ledger")
@RequestScoped
public class LedgerResource {
    private static final Duration PATIENCE = Duration.ofSeconds(6);

    @Inject
    Arrears arrears;

    @Inject
    Balances balances;

    @Inject
    Listings listings;

    @Inject
    Payouts payouts;

    @Inject
    Restores restores;

    @Inject
    Corrections corrections;

    @Inject
    Books books;

    @Inject
    Idempotency idempotency;

    @Inject
    OperatorLog log;

    @GET
    @Path("payouts")
    public Response payouts(@Context UriInfo uri) {
        boolean afterRestore = restores.uncomparedSince().isPresent();
        return listings.list(Payout.class, uri, payout -> payout.view(afterRestore), Listings.By.TENANT);
    }

    @POST
    @Path("payouts/{id}/confirm")
    public Response confirm(@PathParam("id") String id, @Context HttpServletRequest http) throws InterruptedException {
        JsonBody body = JsonBody.of(http, "bankReference", "alreadyPaid", "reason");
        UUID payout = Input.pathId("payout", id);
        String bankReference = body.text("bankReference");
        Logbook logbook = Logbook.of(log, http, body.optionalText("reason").orElse(null));
        return Replies.ok(
                payouts.confirm(payout, bankReference, body.flag("alreadyPaid"), arrears.await(PATIENCE), logbook));
    }

    @POST
    @Path("payouts/{id}/withdraw")
    public Response withdraw(@PathParam("id") String id, @Context HttpServletRequest http) {
        UUID payout = Input.pathId("payout", id);
        String reason = JsonBody.of(http, "reason").text("reason");
        return Replies.ok(payouts.withdraw(payout, reason, Logbook.of(log, http, reason)));
    }

    @POST
    @Path("corrections")
    public Response correct(@Context HttpServletRequest http) {
        Correction correction = Correction.read(JsonBody.of(http, Correction.FIELDS));
        UUID id = idempotency.once(
                http.getHeader("Idempotency-Key"),
                correction,
                fresh -> corrections.book(fresh, correction, Logbook.of(log, http, correction.reason())));
        return Replies.created("/api/ledger/entries?order=desc", books.entry(id));
    }

    @GET
    @Path("entries")
    public Response entries(@Context UriInfo uri) {
        return listings.listTogether(LedgerEntry.class, uri, books::views, Listings.By.BOOKING);
    }

    @GET
    @Path("balances")
    public Response balances(@Context UriInfo uri) {
        return Replies.ok(new Query(uri).window(Window.MAX_LIMIT).slice(balances.all()));
    }
}
