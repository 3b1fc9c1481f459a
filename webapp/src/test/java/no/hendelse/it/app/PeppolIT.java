package no.hendelse.it.app;

import static no.hendelse.it.app.Invoicing.book;
import static no.hendelse.it.app.Invoicing.invoiceOf;
import static no.hendelse.it.app.Invoicing.request;
import static no.hendelse.it.app.Invoicing.run;
import static no.hendelse.it.app.Invoicing.saveSeller;
import static no.hendelse.it.app.Invoicing.xml;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import no.hendelse.launcher.demo.AccessPointStandIn;
import no.hendelse.launcher.demo.StandIn;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From an issued document to the buyer's access point. */
class PeppolIT extends ApplicationTestBase {
    private String booking;

    @BeforeEach
    void aBookingThatHasEnded() {
        saveSeller("north-town");
        booking = book();
    }

    private String delivery() {
        return invoiceOf(booking).required("delivery").asString();
    }

    @Test
    void aDocumentIsHandedOverOnceThoughTheAnswerIsLostAndIsDeliveredOnlyOnTheAccessPointsWord() throws Exception {
        app.accessPoint.report("failed", "pending", "The receiver is away");
        app.accessPoint.use((request, normally) -> {
            StandIn.Answer answer = normally.get();
            return request.method().equals("POST") ? new StandIn.Answer(502, Map.of()) : answer;
        });

        run();
        assertThat(delivery()).isEqualTo("handed_over");
        app.accessPoint.report("sent", "pending", "");
        Providers.makeDue("invoicing.send");

        assertThat(delivery()).isEqualTo("delivered");
        JsonNode invoice = invoiceOf(booking);
        assertThat(app.accessPoint.submissions)
                .containsExactly(new AccessPointStandIn.Submission(
                        invoice.required("id").asString(), "123456785", Invoicing.CLUB, xml(invoice)));
        assertProblem(
                sandbox.post("/api/invoices/" + invoice.required("id").asString() + "/send", ""),
                409,
                "delivery is delivered");
        app.accessPoint.report("sent", "received_re", "");
        Providers.makeDue("invoicing.send");
        assertThat(warnings()).singleElement().asString().contains("has rejected the document");
    }

    @Test
    void aDeliveredDocumentThatTheAccessPointHasArchivedNeedsNobody() throws Exception {
        app.accessPoint.report("sent", "pending", "");
        run();
        app.accessPoint.submissions.clear();

        Providers.makeDue("invoicing.send");

        assertThat(delivery()).isEqualTo("delivered");
        assertThat(column("/api/bus/deliveries?state=dead", "lastError")).isEmpty();
        assertThat(app.accessPoint.submissions).isEmpty();
    }

    @Test
    void aDocumentThatFailsWaitsForAPersonAndGoesAgainUnderANewId() throws Exception {
        app.accessPoint.report("permanently_failed", "pending", "The participant is not registered");
        run();
        assertThat(warnings())
                .singleElement()
                .asString()
                .contains("invoice 1 of north-town", "The participant is not registered");
        app.accessPoint.report("sent", "received_ab", "");

        remedy("Send again");

        assertThat(delivery()).isEqualTo("delivered");
        assertThat(app.accessPoint.submissions)
                .map(AccessPointStandIn.Submission::id)
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void sandboxSendsNothingToTheProductionNetworkAndADiscardedHandOverIsNotForgotten() throws Exception {
        app.accessPoint.beOn("production");

        run();

        assertThat(app.accessPoint.submissions).isEmpty();
        assertThat(column("/api/bus/deliveries?state=dead", "lastError"))
                .singleElement()
                .asString()
                .contains("production network");
        sandbox.post("/platform/event-bus/discard", Map.of("subscriber", "peppol", "reason", "wrong network"));
        assertThat(delivery()).isEqualTo("failed");
        remedy("Mark as delivered");
        assertThat(warnings()).isEmpty();
    }
}
