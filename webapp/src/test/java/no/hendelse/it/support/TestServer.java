package no.hendelse.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.openliberty.arquillian.managed.WLPManagedContainer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import no.hendelse.it.servers.OtherContainer;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import org.apache.commons.io.FileUtils;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.arquillian.test.spi.event.suite.AfterSuite;
import org.jboss.arquillian.test.spi.event.suite.BeforeSuite;

/** Gives Arquillian's server a PostgreSQL and an Artemis started as ./run starts them, and Liberty the product's server.xml. */
public class TestServer implements LoadableExtension {
    /** {@code liberty}, {@code wildfly} or {@code payara}. */
    public static final String NAME = System.getProperty("server", "liberty");

    private static final int PORT = Ports.pick();
    private static final Settings SETTINGS = new Settings(Map.of("HENDELSE_PORT", String.valueOf(PORT)));
    private static final String SMALL_POOL = """
            <dataSource jndiName="jdbc/small" type="javax.sql.ConnectionPoolDataSource">
              <jdbcDriver libraryRef="postgresql"/>
              <connectionManager maxPoolSize="5"/>
              <properties.postgresql URL="${HENDELSE_SANDBOX_DB_URL}" user="sandbox" password="${HENDELSE_SANDBOX_DB_PASSWORD}"/>
            </dataSource>""";

    private Home home;
    private Services services;

    public static Settings settings() {
        return SETTINGS;
    }

    @Override
    public void register(ExtensionBuilder builder) {
        System.setProperty("it.port", String.valueOf(PORT));
        builder.observer(TestServer.class);
        if (!NAME.equals("liberty")) {
            builder.override(DeployableContainer.class, WLPManagedContainer.class, OtherContainer.class);
        }
    }

    public static Path log() {
        return Checkout.ROOT.resolve(
                NAME.equals("liberty")
                        ? "webapp/target/liberty/wlp/usr/servers/it/logs/messages.log"
                        : "webapp/target/it/" + NAME + "/server.log");
    }

    public static String readLog() throws IOException {
        return Files.exists(log()) ? new String(Files.readAllBytes(log()), UTF_8) : "";
    }

    public void start(@Observes(precedence = 100) BeforeSuite suite) throws Exception {
        Settings settings = settings();
        home = new Home(Checkout.scratch("arquillian"));
        services = Services.start(home, settings);
        settings.put("TEST_LOG", log().toString());

        Path server = Checkout.ROOT.resolve("webapp/target/liberty/wlp/usr/servers/it");
        FileUtils.deleteDirectory(server.toFile());
        FileUtils.copyFileToDirectory(Checkout.driver(), server.resolve("jdbc").toFile());
        Files.writeString(
                server.resolve("server.xml"),
                Files.readString(Checkout.ROOT.resolve("server.xml"))
                        // It would scan each WAR, and none of these tests reads its document.
                        .replaceFirst("<feature>mpOpenAPI-.*", "")
                        .replaceFirst("<webApplication .*/>", Matcher.quoteReplacement(SMALL_POOL))
                        .replace(
                                "</featureManager>",
                                "<feature>localConnector-1.0</feature><feature>jsonb-3.0</feature></featureManager>"));
        Files.write(
                server.resolve("server.env"),
                settings.variables().entrySet().stream().map(Object::toString).toList());
        Files.write(server.resolve("jvm.options"), List.of(("-Xmx768m " + Run.QUICK_START).split(" ")));
    }

    public void stop(@Observes(precedence = -100) AfterSuite suite) throws Exception {
        try (Home folder = home) {
            services.close();
        }
    }
}
