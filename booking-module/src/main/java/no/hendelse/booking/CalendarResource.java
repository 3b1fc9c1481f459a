package no.hendelse.booking;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import no.hendelse.bus.Environment;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Replies;
import no.hendelse.http.SandboxLimit;
import no.hendelse.platform.PublicUrl;

/** A calendar program cannot send a token, so the API hands out an address that cannot be guessed. */
@Path("/")
@RequestScoped
public class CalendarResource {
    private static final int LONGEST_LINE = 75;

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
    public Response feed(@PathParam("environment") String environment, @PathParam("id") String id) {
        Environment known = Environment.parse(environment).orElseThrow(CalendarResource::unknown);
        UUID feedId = Input.uuid(id).orElseThrow(CalendarResource::unknown);
        String feed;
        try (Environment.Scope ignored = SandboxLimit.enter(known)) {
            feed = calendar.feed(feedId).orElseThrow(CalendarResource::unknown).toString();
        }
        return Response.ok(
                        feed.lines()
                                .map(CalendarResource::folded)
                                .collect(Collectors.joining())
                                .getBytes(UTF_8),
                        "text/calendar;charset=utf-8")
                .build();
    }

    private static Problem unknown() {
        return Problem.notFound("There is no such calendar");
    }

    /** A line may have 75 octets. The library counts characters, and would also cut an emoji in two. */
    private static String folded(String line) {
        StringBuilder folded = new StringBuilder();
        int octets = 0;
        for (String letter : line.codePoints().mapToObj(Character::toString).toList()) {
            int size = letter.getBytes(UTF_8).length;
            if (octets + size > LONGEST_LINE) {
                folded.append("\r\n ");
                octets = 1;
            }
            folded.append(letter);
            octets += size;
        }
        return folded + "\r\n";
    }
}
