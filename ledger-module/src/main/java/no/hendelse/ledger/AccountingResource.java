package no.hendelse.ledger;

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
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.time.LocalDate;
import java.util.Map;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;
import no.hendelse.http.Replies;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.CsvDialect;
import no.hendelse.platform.Downloads;
import no.hendelse.platform.Listings;
import no.hendelse.platform.Logbook;

@Path("/api/accounting")
@RequestScoped
public class AccountingResource {
    @Inject
    Listings listings;

    @Inject
    Journals journals;

    @Inject
    CloseRequests requests;

    @Inject
    Payouts payouts;

    @Inject
    OperatorLog log;

    @POST
    @Path("close")
    public Response close(@Context HttpServletRequest http) {
        LocalDate day = BooksZone.dayOrYesterday(JsonBody.of(http, "day"), "day");
        return Replies.accepted(Map.of("day", day, "jobId", requests.close(day)));
    }

    @POST
    @Path("compared")
    public Response compared(@Context HttpServletRequest http) {
        String reason = JsonBody.of(http, "reason").text("reason");
        return Replies.ok(Map.of("resumed", payouts.resumeAfterRestore(Logbook.of(log, http, reason))));
    }

    @GET
    @Path("journals")
    public Response journals(@Context UriInfo uri) {
        return listings.list(Journal.class, uri, Journal::view);
    }

    @GET
    @Path("journals/{day}.csv")
    public Response journal(@PathParam("day") String typed, @Context UriInfo uri) throws IOException {
        LocalDate day = Input.date("day", typed);
        CsvDialect dialect = CsvDialect.askedIn(new Query(uri, "locale"));
        Environment environment = Environment.current();
        if (!journals.isClosed(day)) {
            throw Problem.notFound(day + " has not been closed in " + environment.id());
        }
        return Downloads.whole(
                        "text/csv;charset=utf-8",
                        out -> journals.write(day, dialect, new OutputStreamWriter(out, UTF_8)))
                .header("Content-Disposition", "attachment; filename=journal-" + environment.id() + "-" + day + ".csv")
                .build();
    }

    @GET
    @Path("statements")
    public Response statements(@Context UriInfo uri) {
        return listings.list(StatementLine.class, uri, StatementLine::view, Listings.By.TENANT);
    }
}
