package no.hendelse.it.support;

import java.io.File;
import java.util.regex.Pattern;
import no.hendelse.bus.testkit.Spy;
import no.hendelse.it.bus.fixture.Script;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** A small WAR with the library and none of the application. */
public final class BusArchive {
    public static final String TWO_ENVIRONMENTS =
            "hendelse.datasource=jdbc/live\nhendelse.sandbox.datasource=jdbc/sandbox\n";

    private static final Pattern LIBRARY = Pattern.compile(
            "(hendelse-(core|operations|bridges|artemis|console|monitoring|http|endpoints|webhooks)|micrometer|prometheus|HdrH|Latency|ipaddress|http|cron|artemis|netty|commons-(beanutils|collections|logging)|flyway|jackson-(annotations|\\w+-3)|jakarta|jspecify|slf4j|jgroups).*");

    /** With {@code -Dbroker=none} every such WAR runs on PostgreSQL alone. */
    private static final String MODE =
            "none".equals(System.getProperty("broker")) ? "config_ordinal=1000\nhendelse.broker.url=none\n" : "";

    private BusArchive() {}

    public static WebArchive empty(String name, String properties) {
        return withIntake(name, properties)
                .filter(path -> !path.get().matches(".*/(hendelse-(webhooks|http)|ipaddress).*"))
                .as(WebArchive.class);
    }

    public static WebArchive withIntake(String name, String properties) {
        return withConsole(name, properties)
                .filter(
                        path -> !path.get()
                                .matches(
                                        ".*/(hendelse-(console|monitoring|endpoints)|micrometer|prometheus|HdrH|Latency|http).*"))
                .as(WebArchive.class);
    }

    public static WebArchive withConsole(String name, String properties) {
        File[] libraries = Checkout.ROOT
                .resolve("webapp/target/hendelse/WEB-INF/lib")
                .toFile()
                .listFiles(file -> LIBRARY.matcher(file.getName()).matches());
        return ShrinkWrap.create(WebArchive.class, name + ".war")
                .addAsLibraries(libraries)
                .addClass(Spy.class)
                .addAsLibraries(
                        Checkout.jarOf(org.assertj.core.api.Assertions.class),
                        Checkout.jarOf(org.awaitility.Awaitility.class),
                        Checkout.jarOf(org.hamcrest.Matcher.class))
                .addAsResource(new StringAsset(MODE + properties), "META-INF/microprofile-config.properties");
    }

    /** With the scripted subscribers, in live and sandbox. */
    public static WebArchive withFixture(String name, String properties) {
        return empty(name, TWO_ENVIRONMENTS + "hendelse.retry.schedule=20ms,20ms,20ms,20ms,20ms\n" + properties)
                .addPackage(Script.class.getPackage())
                .addAsResource("fixture/persistence.xml", "META-INF/persistence.xml");
    }
}
