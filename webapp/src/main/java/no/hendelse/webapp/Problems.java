package no.hendelse.webapp;

import jakarta.enterprise.inject.spi.CDI;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Level;
import java.util.logging.Logger;
import no.hendelse.bus.operations.Connections;
import no.hendelse.bus.support.DataSources;
import no.hendelse.http.Problem;
import no.hendelse.webapp.login.Refused;

/** Makes a problem document of every failure that is not one yet. */
@Provider
public class Problems implements ExceptionMapper<Throwable> {
    private static final Logger LOG = Logger.getLogger(Problems.class.getName());

    private static final AtomicLong WARNED_AT = new AtomicLong();

    @Context
    HttpServletRequest request;

    @Context
    HttpServletResponse response;

    @Override
    public Response toResponse(Throwable failure) {
        String call = request.getMethod() + " " + request.getRequestURI();
        if (failure instanceof Problem problem) {
            return problem.getResponse();
        }
        if (failure instanceof NotFoundException && Refused.wantsPage(request.getRequestURI(), request)) {
            return notFoundPage();
        }
        if (failure instanceof WebApplicationException refusal) {
            Response.StatusType status = refusal.getResponse().getStatusInfo();
            return Response.fromResponse(refusal.getResponse())
                    .type(Problem.MEDIA_TYPE)
                    .entity(Problem.json(status.getStatusCode(), call + ": " + status.getReasonPhrase()))
                    .build();
        }
        if (DataSources.isOutage(failure)) {
            warnNowAndThen(call, failure);
            if (request.getRequestURI().startsWith("/api/")) {
                CDI.current().select(Connections.class).get().hearOf(failure);
            }
            return new Problem(503, "The database is away, full or read-only. Try again").getResponse();
        }
        LOG.log(Level.SEVERE, call + " failed", failure);
        return new Problem(500, "The request failed. The server's log has the cause").getResponse();
    }

    /** Without the message, which may quote a row. */
    private static void warnNowAndThen(String call, Throwable outage) {
        long now = Instant.now().getEpochSecond();
        long last = WARNED_AT.get();
        if (now - last >= 60 && WARNED_AT.compareAndSet(last, now)) {
            LOG.warning(call + " got 503, since the database failed with the SQL state "
                    + DataSources.states(outage).findFirst().orElse("") + ". This is logged at most once a minute");
        }
    }

    private Response notFoundPage() {
        try {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Response.status(Response.Status.NOT_FOUND).build();
    }
}
