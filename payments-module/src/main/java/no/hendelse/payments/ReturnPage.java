package no.hendelse.payments;

import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

/** Where Vipps sends the booker afterwards, unless a page of your own is set. Coming here says nothing of the outcome. */
@Path(ReturnPage.PATH)
@RequestScoped
public class ReturnPage {
    static final String PATH = "/payments/return";

    @GET
    @Produces("text/plain;charset=utf-8")
    public String thanks() {
        return "You can close this page. We will tell you when your payment has arrived.";
    }
}
