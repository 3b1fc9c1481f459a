package no.hendelse.invoicing;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Replies;
import no.hendelse.platform.Listings;

@Path("/api/invoices")
@RequestScoped
public class InvoiceResource {
    @Inject
    Invoices invoices;

    @Inject
    Items items;

    @Inject
    Archive archive;

    @Inject
    Dispatch dispatch;

    @Inject
    Listings listings;

    /** An invoice has many bookings, so the filter finds a booking's documents first. */
    private record OfBooking(Items items) implements Listings.Filter {
        @Override
        public String parameter() {
            return "bookingId";
        }

        @Override
        public Predicate matches(CriteriaBuilder is, Root<?> row, String typed) {
            return is.or(items.documentsOf(List.of(Input.uuid(parameter(), typed))).stream()
                    .map(id -> is.equal(row.get("id"), id))
                    .toArray(Predicate[]::new));
        }
    }

    @GET
    public Response list(@Context UriInfo uri) {
        return listings.list(Invoice.class, uri, Invoice::view, Listings.By.TENANT, new OfBooking(items));
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return Replies.ok(invoices.read(Input.pathId("invoice", id), Invoice::view));
    }

    @GET
    @Path("{id}.xml")
    public Response xml(@PathParam("id") String id) {
        return archive.download(Input.pathId("invoice", id));
    }

    @POST
    @Path("{id}/send")
    public Response send(@PathParam("id") String id, @Context HttpServletRequest http) {
        JsonBody.requireEmpty(http);
        return Replies.accepted(dispatch.send(Input.pathId("invoice", id)));
    }
}
