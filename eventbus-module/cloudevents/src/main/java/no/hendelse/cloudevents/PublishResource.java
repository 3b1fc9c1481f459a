package no.hendelse.cloudevents;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import no.hendelse.bus.operations.Intake;
import no.hendelse.http.Logins;
import no.hendelse.http.Problem;
import no.hendelse.http.Replies;

/** Takes CloudEvents, in the environment that the host has chosen for the request. A batch is stored whole or not at all. */
@Path("/api/bus/events")
@RequestScoped
public class PublishResource {
    /** The role that a caller needs. */
    public static final String PUBLISHER = "hendelse-publisher";

    @Inject
    Admission admission;

    @Inject
    Intake intake;

    private record Answer(int accepted, int duplicates) {}

    @POST
    public Response publish(@Context HttpServletRequest request, @Context HttpServletResponse response) {
        Logins.require(request, response);
        if (!request.isUserInRole(PUBLISHER)) {
            throw new Problem(
                    403, "This needs the role " + PUBLISHER + ", which a token has with the right to publish");
        }
        List<Intake.Arrival> events =
                HttpBinding.read(request).stream().map(admission::admit).toList();
        int accepted = intake.fireNew("cloudevents", events);
        return Replies.accepted(new Answer(accepted, events.size() - accepted));
    }
}
