package no.hendelse.http;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import no.hendelse.bus.support.Json;

/** An RFC 9457 problem document. It carries its own response, so it needs no exception mapper in the host. */
public final class Problem extends WebApplicationException {
    public static final String MEDIA_TYPE = "application/problem+json";
    private static final long serialVersionUID = 1L;

    private record Document(String type, String title, int status, String detail) {}

    /** The detail names the field and the cause. */
    public Problem(int status, String detail) {
        super(
                detail,
                Response.status(status)
                        .type(MEDIA_TYPE)
                        .entity(json(status, detail))
                        .build());
    }

    public static Problem badRequest(String detail) {
        return new Problem(400, detail);
    }

    public static Problem notFound(String detail) {
        return new Problem(404, detail);
    }

    public static Problem conflict(String detail) {
        return new Problem(409, detail);
    }

    /** A 503 for a request that may get in a second later. */
    static Problem busy(String detail) {
        return new Problem(503, detail).withHeader("Retry-After", "1");
    }

    Problem withHeader(String name, String value) {
        getResponse().getHeaders().putSingle(name, value);
        return this;
    }

    /** For a servlet or a filter that has caught this problem. */
    public void write(HttpServletResponse response) throws IOException {
        getResponse().getStringHeaders().forEach((name, values) -> response.setHeader(name, values.get(0)));
        write(response, getResponse().getStatus(), requireNonNull(getMessage()));
    }

    /** For a servlet or a filter, which cannot throw one. */
    public static void write(HttpServletResponse response, int status, String detail) throws IOException {
        response.setStatus(status);
        response.setContentType(MEDIA_TYPE);
        response.getOutputStream().write(json(status, detail));
    }

    public static byte[] json(int status, String detail) {
        Response.Status known = Response.Status.fromStatusCode(status);
        String title = known == null ? "Request refused" : known.getReasonPhrase();
        return Json.MAPPER.writeValueAsBytes(new Document("about:blank", title, status, detail));
    }
}
