package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import jakarta.inject.Inject;
import java.util.Map;
import java.util.UUID;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.support.Setting;
import no.hendelse.bus.testkit.Spy;
import no.hendelse.catalog.PaymentCreated;
import no.hendelse.it.support.Checkout;
import no.hendelse.launcher.demo.Client;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.importer.ZipImporter;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The whole WAR with sandbox on the inline bus, as a developer tests a use case. */
@ExtendWith(ArquillianExtension.class)
public class InlineSpyIT {
    @Inject
    EventBus bus;

    @Deployment
    public static WebArchive war() {
        return ShrinkWrap.create(ZipImporter.class, "ROOT.war")
                .importFrom(Checkout.ROOT.resolve("webapp/target/hendelse.war").toFile())
                .as(WebArchive.class)
                .addClasses(Spy.class, Client.class)
                .addAsLibraries(Checkout.jarOf(org.assertj.core.api.Assertions.class))
                .addAsWebInfResource(new StringAsset("""
                        <web-ext xmlns="http://websphere.ibm.com/xml/ns/javaee" version="1.0"><context-root uri="/"/></web-ext>"""), "ibm-web-ext.xml")
                .addAsLibrary(ShrinkWrap.create(JavaArchive.class, "inline.jar")
                        .addAsManifestResource(
                                new StringAsset("hendelse.sandbox.bus=inline"), "microprofile-config.properties"));
    }

    private static String approveABooking() {
        Client sandbox = new Client(
                "http://127.0.0.1:" + Setting.named("port").require(),
                Setting.named("sandbox.token").require());
        String id = sandbox.post(
                        "/api/bookings",
                        Map.of(
                                "tenantId",
                                "north-town",
                                "resourceId",
                                UUID.randomUUID().toString(),
                                "email",
                                "booker@example.com",
                                "start",
                                "2027-03-01T10:00:00Z",
                                "end",
                                "2027-03-01T11:00:00Z",
                                "amount",
                                100,
                                "currency",
                                "NOK",
                                "provider",
                                "simulator"))
                .text("id");
        assertThat(sandbox.post("/api/bookings/" + id + "/approve", "").status())
                .isEqualTo(200);
        return id;
    }

    @Test
    public void aSpySeesThePaymentWhenTheApprovalReturnsAndNothingOnceItIsClosed() {
        try (Spy<PaymentCreated> live = Environment.LIVE.call(() -> new Spy<>(bus, PaymentCreated.class))) {
            Spy<PaymentCreated> spy = Environment.SANDBOX.call(() -> new Spy<>(bus, PaymentCreated.class));

            String booking = approveABooking();

            assertThat(spy.events())
                    .extracting(created -> created.bookingId().toString())
                    .containsExactly(booking);
            assertThat(spy.envelopes())
                    .extracting(Envelope::topic, Envelope::environment)
                    .containsExactly(tuple("payment.created", Environment.SANDBOX));

            spy.close();
            approveABooking();

            assertThat(spy.events()).hasSize(1);
            assertThat(live.events()).isEmpty();
        }
    }
}
