package no.hendelse.it.support;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import no.hendelse.it.bus.fixture.Queries;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.AccessPointStandIn;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import org.apache.commons.io.FileUtils;

/** The whole WAR under ./run, on services that tests can stop, with stand-ins for the providers. */
public final class Application implements AutoCloseable {
    public static final String LIVE_SECRET = "whsec_live";
    public static final String SANDBOX_SECRET = "whsec_sandbox";
    public static final String OLD_SANDBOX_SECRET = "whsec_rotated_out";
    public static final String SIGNICAT_SECRET = "signicat-sandbox-secret";

    public final Queue<StripeStandIn.Call> stripeCalls = new ConcurrentLinkedQueue<>();
    public volatile Function<StripeStandIn.Call, StandIn.Answer> stripeAnswers = Application::newIntent;
    public final Settings settings = new Settings(Map.of("HENDELSE_PORT", String.valueOf(Ports.pick())));
    public final Services services;
    public final Client live;
    public final Client sandbox;

    /** Not in the checkout, whose path may have spaces that the JVM's arguments cannot. */
    public final Certificate certificate = Certificate.create(Files.createTempDirectory("hendelse"));

    public final OpenIdStandIn openId = new OpenIdStandIn(certificate);

    public final VippsStandIn vipps = new VippsStandIn();
    public final AccessPointStandIn accessPoint = new AccessPointStandIn();
    public final GreenMail mail = new GreenMail(smtp());

    private final Home home = new Home(Checkout.scratch("application-services"));
    public final StripeStandIn stripe = new StripeStandIn(call -> {
        stripeCalls.add(call);
        return stripeAnswers.apply(call);
    });
    private final RoundRobinProxy stripeOverTls = new RoundRobinProxy(certificate.context(), stripe.url());
    private final Map<String, Queries> queries = new ConcurrentHashMap<>();
    private Run run;

    public Application() throws Exception {
        services = Services.start(home, settings);
        settings.put("HOME", Checkout.scratch("application").toString());
        settings.put("RETRY_SCHEDULE", "50ms,50ms,50ms,50ms,50ms");
        settings.put("SANDBOX_STRIPE_API_BASE", stripeOverTls.url());
        settings.put("SANDBOX_STRIPE_API_KEY", "sk_test_standin");
        settings.put("SANDBOX_STRIPE_WEBHOOK_SECRET", OLD_SANDBOX_SECRET + ", " + SANDBOX_SECRET);
        settings.put("LIVE_STRIPE_API_BASE", stripeOverTls.url());
        settings.put("LIVE_STRIPE_API_KEY", "sk_live_standin");
        settings.put("LIVE_STRIPE_WEBHOOK_SECRET", LIVE_SECRET);
        settings.put("SANDBOX_VIPPS_API_BASE", vipps.url());
        VippsStandIn.SETTINGS.forEach((name, value) -> settings.put("SANDBOX_VIPPS_" + name, value));
        settings.put("SANDBOX_SIGNICAT_WEBHOOK_SECRET", SIGNICAT_SECRET);
        settings.put("SANDBOX_PEPPOL_URL", accessPoint.url());
        settings.put("SANDBOX_PEPPOL_TOKEN", AccessPointStandIn.TOKEN);
        settings.put("PROVIDER_TIMEOUT", "5s");
        settings.put("ENDPOINT_ALLOWED_NETWORKS", "127.0.0.1");
        mail.start();
        settings.put("SANDBOX_SMTP_URL", "smtp://127.0.0.1:" + mail.getSmtp().getPort());
        live = new Client(settings.url(), settings.require("LIVE_TOKEN"));
        sandbox = new Client(settings.url(), settings.require("SANDBOX_TOKEN"));
        settings.put("TRUSTED_PROXIES", "10.0.0.0/8, 127.0.0.1");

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
                certificate.trustOptions(),
                "WLP_LOGGING_MESSAGE_FORMAT",
                "json",
                "OTEL_SDK_DISABLED",
                "false",
                "OTEL_TRACES_SAMPLER",
                "parentbased_always_off",
                "OTEL_TRACES_EXPORTER",
                "console",
                "OTEL_METRICS_EXPORTER",
                "none",
                "OTEL_LOGS_EXPORTER",
                "none"));
        return new Run(variables);
    }

    private static ServerSetup smtp() {
        ServerSetup smtp = new ServerSetup(Ports.pick(), "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
        smtp.setServerStartupTimeout(60_000);
        return smtp;
    }

    public Browser browser() throws IOException, GeneralSecurityException {
        return new Browser(settings.url(), certificate.context());
    }

    public void awaitReady() {
        run.awaitReady();
    }

    /** With {@code kill -9}. */
    public void killAndRestart() throws IOException {
        List<ProcessHandle> children = run.children();
        children.forEach(ProcessHandle::destroyForcibly);
        run.kill();
        run = start(settings).awaitReady();
    }

    public static StandIn.Answer newIntent(StripeStandIn.Call call) {
        return StripeStandIn.created("pi_" + call.bookingId());
    }

    /** Runs SQL in sandbox, and returns the first column of what it selects. */
    public List<String> sql(String statement) throws SQLException {
        return sql("SANDBOX", statement);
    }

    /** Every row of every table, a line each. */
    public String dump(String environment) throws SQLException {
        return String.join("\n", sql(environment, """
            select query_to_xml(format('select %L || t::text as row from %I.%I t', tablename, schemaname, tablename), false, true, '')
            from pg_tables where schemaname not in ('pg_catalog', 'information_schema')"""));
    }

    public List<String> sql(String environment, String statement) throws SQLException {
        return queries.computeIfAbsent(environment, name -> new Queries(() -> Services.connect(name, settings)))
                .column(statement);
    }

    @Override
    public void close() throws Exception {
        try (home;
                services;
                stripe;
                stripeOverTls;
                vipps;
                accessPoint;
                openId) {
            run.close();
            mail.stop();
            FileUtils.deleteDirectory(certificate.store().getParent().toFile());
        }
    }
}
