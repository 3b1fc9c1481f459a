package no.hendelse.notifications;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import no.hendelse.platform.Listings;

@Path("/api/notifications")
@RequestScoped
public class NotificationResource {
    @Inject
    Listings listings;

    @GET
    public Response list(@Context UriInfo uri) {
        return listings.list(Notification.class, uri, Notification::view, Listings.By.BOOKING, Listings.By.RECIPIENT);
    }
}
