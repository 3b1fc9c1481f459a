package no.hendelse.invoicing;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.LocalDate;
import java.util.Map;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;
import no.hendelse.http.RawBody;
import no.hendelse.http.Replies;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.CsvDialect;
import no.hendelse.platform.Downloads;
import no.hendelse.platform.Listings;
import no.hendelse.platform.Logbook;

@Path("/api/invoicing")
@RequestScoped
public class InvoicingResource {
    @Inject
    Sellers sellers;

    @Inject
    RunSubscriber runs;

    @Inject
    BankPayments payments;

    @Inject
    SellerCsv csv;

    @Inject
    Listings listings;

    @Inject
    OperatorLog log;

    private interface CsvFile {
        void write(SellerCsv.Choice choice, Writer out) throws IOException;
    }

    @PUT
    @Path("sellers/{tenantId}")
    public Response save(@PathParam("tenantId") String tenantId, @Context HttpServletRequest http) {
        JsonBody body = JsonBody.of(http, SellerRequest.FIELDS);
        String tenant = Input.text("tenantId", tenantId);
        // What a GET has answered can be sent back.
        if (!body.optionalText("tenantId").orElse(tenant).equals(tenant)) {
            throw Problem.badRequest("tenantId is not the one in the path");
        }
        Logbook logbook = Logbook.of(log, http, body.optionalText("reason").orElse(null));
        return Replies.ok(sellers.save(tenant, SellerRequest.read(body), logbook));
    }

    @GET
    @Path("sellers/{tenantId}")
    public Response seller(@PathParam("tenantId") String tenantId) {
        return Replies.ok(sellers.view(Input.text("tenantId", tenantId)));
    }

    @GET
    @Path("sellers/{tenantId}/invoices.csv")
    public Response invoicesCsv(@PathParam("tenantId") String tenantId, @Context UriInfo uri) throws IOException {
        return download("invoices", tenantId, uri, csv::writeInvoices);
    }

    @GET
    @Path("sellers/{tenantId}/payments.csv")
    public Response paymentsCsv(@PathParam("tenantId") String tenantId, @Context UriInfo uri) throws IOException {
        return download("payments", tenantId, uri, csv::writePayments);
    }

    private Response download(String name, String tenantId, UriInfo uri, CsvFile file) throws IOException {
        Query query = new Query(uri, "from", "until", "locale");
        SellerCsv.Choice choice = new SellerCsv.Choice(
                sellers.view(Input.text("tenantId", tenantId)).tenantId(),
                query.text("from").map(text -> Input.date("from", text)).orElse(LocalDate.of(1, 1, 1)),
                query.text("until").map(text -> Input.date("until", text)).orElse(LocalDate.of(9999, 12, 31)),
                CsvDialect.askedIn(query));
        if (choice.until().isBefore(choice.from())) {
            throw Problem.badRequest("until is before from");
        }
        return Downloads.whole("text/csv;charset=utf-8", out -> file.write(choice, new OutputStreamWriter(out, UTF_8)))
                .header(
                        "Content-Disposition",
                        "attachment; filename=" + name + "-"
                                + Environment.current().id() + ".csv")
                .build();
    }

    @POST
    @Path("run")
    public Response run(@Context HttpServletRequest http) {
        LocalDate until = BooksZone.dayOrYesterday(JsonBody.of(http, "until"), "until");
        return Replies.accepted(Map.of("until", until, "jobId", runs.request(until)));
    }

    @POST
    @Path("bank-files")
    public Response receive(@Context HttpServletRequest http) {
        byte[] body = RawBody.read(http);
        return Replies.ok(payments.receive(Input.checked(() -> BankFile.read(body))));
    }

    @GET
    @Path("payments")
    public Response payments(@Context UriInfo uri) {
        return listings.list(BankPayment.class, uri, BankPayment::view, Listings.By.TENANT);
    }
}
