package no.hendelse.http;

import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import no.hendelse.bus.support.Json;

/** JSON answers that do not depend on how the host has set up its own JSON provider. */
public final class Replies {
    private Replies() {}

    public static Response ok(Object body) {
        return json(Response.ok(), body);
    }

    public static Response accepted(Object body) {
        return json(Response.accepted(), body);
    }

    public static Response created(String location, Object body) {
        return json(Response.status(Response.Status.CREATED).header("Location", location), body);
    }

    private static Response json(Response.ResponseBuilder response, Object body) {
        return response.type(MediaType.APPLICATION_JSON)
                .header("Cache-Control", "no-store")
                .entity(Json.MAPPER.writeValueAsBytes(body))
                .build();
    }
}
