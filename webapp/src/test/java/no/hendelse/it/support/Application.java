package no.hendelse.it.support;

import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StripeStandIn;
import org.apache.commons.io.FileUtils;

/** The whole WAR under ./run, on services that tests can stop, with a stand-in for Stripe. */
public final class Application implements AutoCloseable {
    public static final String LIVE_SECRET = "whsec_live";
    public static final String SANDBOX_SECRET = "whsec_sandbox";
    public static final String OLD_SANDBOX_SECRET = "whsec_rotated_out";

    public final Queue<StripeStandIn.Call> stripeCalls = new ConcurrentLinkedQueue<>();
    public volatile Function<StripeStandIn.Call, StripeStandIn.Answer> stripeAnswers = Application::newIntent;
    public final Settings settings = new Settings(Map.of("HENDELSE_PORT", String.valueOf(Ports.pick())));
    public final Services services;
    public final Client live;
    public final Client sandbox;

    /** Not in the checkout, whose path may have spaces that the JVM's arguments cannot. */
    public final Certificate certificate = Certificate.create(Files.createTempDirectory("hendelse"));

    public final OpenIdStandIn openId = new OpenIdStandIn(certificate);

    private final Home home = new Home(Checkout.scratch("application-services"));
    private final StripeStandIn stripe = new StripeStandIn(call -> {
        stripeCalls.add(call);
        return stripeAnswers.apply(call);
    });
    private final RoundRobinProxy stripeOverTls = new RoundRobinProxy(certificate.context(), stripe.url());
    private final Run run;

    public Application() throws Exception {
        services = Services.start(home, settings);
        settings.put("HOME", Checkout.scratch("application").toString());
        settings.put("RETRY_SCHEDULE", "50ms,50ms,50ms,50ms,50ms");
        settings.put("SANDBOX_STRIPE_API_BASE", stripeOverTls.url());
        settings.put("SANDBOX_STRIPE_API_KEY", "sk_test_standin");
        settings.put("SANDBOX_STRIPE_WEBHOOK_SECRET", OLD_SANDBOX_SECRET + ", " + SANDBOX_SECRET);
        // Live can receive webhooks but has no API key, so it cannot take a Stripe booking.
        settings.put("LIVE_STRIPE_WEBHOOK_SECRET", LIVE_SECRET);
        live = new Client(settings.url(), settings.require("LIVE_TOKEN"));
        sandbox = new Client(settings.url(), settings.require("SANDBOX_TOKEN"));
        settings.put("TRUSTED_PROXIES", "10.0.0.0/8, 127.0.0.1");
        settings.put("PUBLIC_URL", settings.url());
        settings.put("OIDC_ISSUER", openId.url());
        settings.put("OIDC_CLIENT_ID", OpenIdStandIn.CLIENT);
        settings.put("OIDC_CLIENT_SECRET", OpenIdStandIn.SECRET);
        run = start(settings);
    }

    /** A node that trusts the tests' certificate, and writes the spans of requests that ask for it to a JSON log. */
    public Run start(Settings node) throws IOException {
        Map<String, String> variables = node.variables();
        variables.putAll(Map.of(
                "JVM_ARGS",
                        "-Djavax.net.ssl.trustStore=" + certificate.store() + " -Djavax.net.ssl.trustStorePassword="
                                + certificate.password(),
                "WLP_LOGGING_MESSAGE_FORMAT", "json",
                "OTEL_SDK_DISABLED", "false",
                "OTEL_TRACES_SAMPLER", "parentbased_always_off",
                "OTEL_TRACES_EXPORTER", "console",
                "OTEL_METRICS_EXPORTER", "none",
                "OTEL_LOGS_EXPORTER", "none"));
        return new Run(variables);
    }

    public Browser browser() throws IOException, GeneralSecurityException {
        return new Browser(settings.url(), certificate.context());
    }

    public void awaitReady() {
        run.awaitReady();
    }

    public static StripeStandIn.Answer newIntent(StripeStandIn.Call call) {
        return StripeStandIn.Answer.intent("pi_" + call.bookingId());
    }

    /** Runs SQL in sandbox, and returns the first column of what it selects. */
    public List<String> sql(String statement) throws SQLException {
        try (Connection connection = Services.connect("SANDBOX", settings);
                Statement sql = connection.createStatement()) {
            List<String> column = new ArrayList<>();
            if (sql.execute(statement)) {
                ResultSet rows = sql.getResultSet();
                while (rows.next()) {
                    column.add(rows.getString(1));
                }
            }
            return column;
        }
    }

    @Override
    public void close() throws Exception {
        try (home;
                services;
                stripe;
                stripeOverTls;
                openId) {
            run.close();
            FileUtils.deleteDirectory(certificate.store().getParent().toFile());
        }
    }
}
