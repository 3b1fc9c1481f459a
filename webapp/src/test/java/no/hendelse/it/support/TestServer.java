package no.hendelse.it.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import org.apache.commons.io.FileUtils;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.arquillian.test.spi.event.suite.AfterSuite;
import org.jboss.arquillian.test.spi.event.suite.BeforeSuite;

/** Gives Arquillian's Liberty the product's server.xml, and a PostgreSQL and an Artemis started as ./run starts them. */
public class TestServer implements LoadableExtension {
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
    }

    public void start(@Observes(precedence = 100) BeforeSuite suite) throws Exception {
        Settings settings = settings();
        home = new Home(Checkout.scratch("arquillian"));
        services = Services.start(home, settings);

        Path server = Checkout.ROOT.resolve("webapp/target/liberty/wlp/usr/servers/it");
        FileUtils.deleteDirectory(server.toFile());
        FileUtils.copyFileToDirectory(
                Checkout.jarOf(DriverManager.getDriver("jdbc:postgresql:any").getClass()),
                server.resolve("jdbc").toFile());
        Files.writeString(
                server.resolve("server.xml"),
                Files.readString(Checkout.ROOT.resolve("server.xml"))
                        .replaceFirst("<webApplication .*/>", Matcher.quoteReplacement(SMALL_POOL))
                        .replace("</featureManager>", "<feature>localConnector-1.0</feature></featureManager>"));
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
