package no.hendelse.invoicing;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.UUID;
import no.hendelse.bus.Environment;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.http.SandboxLimit;

/** A tenant has no token, so the mail about each document has an address that cannot be guessed. */
@Path("/invoices")
@RequestScoped
public class CopyResource {
    @Inject
    Archive archive;

    @GET
    @Path("{environment}/{key}.xml")
    public Response copy(@PathParam("environment") String environment, @PathParam("key") String key) {
        Environment known = Environment.parse(environment).orElseThrow(CopyResource::unknown);
        UUID secret = Input.uuid(key).orElseThrow(CopyResource::unknown);
        try (Environment.Scope ignored = SandboxLimit.enter(known)) {
            return archive.download(archive.invoiceOfCopy(secret).orElseThrow(CopyResource::unknown));
        }
    }

    private static Problem unknown() {
        return Problem.notFound("There is no such document");
    }
}
