package no.hendelse.ledger;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import no.hendelse.bus.operations.Window;
import no.hendelse.http.Query;
import no.hendelse.http.Replies;
import no.hendelse.platform.Listings;

@Path("/api/ledger")
@RequestScoped
public class LedgerResource {
    @Inject
    Ledger ledger;

    @Inject
    Listings listings;

    @GET
    @Path("entries")
    public Response entries(@Context UriInfo uri) {
        return listings.byBooking(LedgerEntry.class, uri, LedgerEntry::view);
    }

    @GET
    @Path("balances")
    public Response balances(@Context UriInfo uri) {
        return Replies.ok(new Query(uri).window(Window.MAX_LIMIT).slice(ledger.balances()));
    }
}
