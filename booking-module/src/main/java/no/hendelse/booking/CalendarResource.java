package no.hendelse.booking;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import net.fortuna.ical4j.data.CalendarOutputter;
import no.hendelse.bus.Environment;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Replies;
import no.hendelse.platform.PublicUrl;

/** A calendar program cannot send a token, so the API hands out an address that cannot be guessed. */
@Path("/")
@RequestScoped
public class CalendarResource {
    @Inject
    CalendarSubscriber calendar;

    @POST
    @Path("api/calendars")
    public Response address(@Context HttpServletRequest http) {
        JsonBody body = JsonBody.of(http, "tenantId", "resourceId");
        String id = calendar.feedId(body.text("tenantId"), body.text("resourceId"));
        return Replies.ok(
                Map.of("url", PublicUrl.of("/calendars/" + Environment.current().id() + "/" + id + ".ics")));
    }

    @GET
    @Path("calendars/{environment}/{id}.ics")
    public Response feed(@PathParam("environment") String environment, @PathParam("id") String id) throws IOException {
        var feed = Environment.parse(environment)
                .flatMap(known -> Input.uuid(id).flatMap(uuid -> known.call(() -> calendar.feed(uuid))))
                .orElseThrow(() -> Problem.notFound("There is no such calendar"));
        ByteArrayOutputStream folded = new ByteArrayOutputStream();
        new CalendarOutputter(false).output(feed, folded);
        return Response.ok(folded.toByteArray(), "text/calendar;charset=utf-8").build();
    }
}
