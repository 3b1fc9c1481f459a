package no.hendelse.audit;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import no.hendelse.platform.Listings;

@Path("/api/audit")
@RequestScoped
public class AuditResource {
    @Inject
    Listings listings;

    @GET
    public Response list(@Context UriInfo uri) {
        return listings.list(AuditRecord.class, uri, AuditRecord::view, Listings.By.BOOKING);
    }
}
