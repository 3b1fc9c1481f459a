package no.hendelse.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Set;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientSessionFactory;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.deployers.impl.FileConfigurationParser;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager;
import org.jspecify.annotations.Nullable;

/** Artemis inside the launcher, on loopback, with a journal and a password. */
public final class Artemis implements AutoCloseable {
    /** Kept, because a logger that nobody holds forgets its level. */
    private static final Logger LOG = Logger.getLogger("org.apache.activemq");

    private static final String USER = "hendelse";
    private static final int JOURNAL_BUFFER_NANOS = 100_000;

    private final Path folder;
    private final String url;
    private final String password;
    private @Nullable ActiveMQServer server;

    Artemis(Home home, Settings settings) throws Exception {
        folder = home.folder("broker");
        url = "tcp://127.0.0.1:" + home.port("BROKER_PORT");
        password = home.secret(Settings.PREFIX + "BROKER_PASSWORD", "");
        start();
        settings.put("BROKER_URL", url);
        settings.put("BROKER_USER", USER);
        settings.put("BROKER_PASSWORD", password);
    }

    /** Refuses a login that an external broker turns down. One that is away may come back, so that is no reason to stop. */
    static void checkLogin(Settings settings) {
        try (ServerLocator locator = ActiveMQClient.createServerLocator(settings.require("BROKER_URL"))
                        .setInitialConnectAttempts(1);
                ClientSessionFactory sessions = locator.createSessionFactory()) {
            sessions.createSession(
                            settings.find("BROKER_USER").orElse(null),
                            settings.find("BROKER_PASSWORD").orElse(null),
                            false,
                            true,
                            true,
                            false,
                            0)
                    .close();
        } catch (ActiveMQSecurityException e) {
            throw new Refusal("The broker refuses the login in HENDELSE_BROKER_USER and HENDELSE_BROKER_PASSWORD.");
        } catch (Exception e) {
            // The application reports a bad URL or a broker that is away.
        }
    }

    public void start() throws Exception {
        Configuration configuration = documentedSettings()
                .setJournalType(JournalType.NIO)
                // The default of 3 ms is added to the latency of every event.
                .setJournalBufferTimeout_NIO(JOURNAL_BUFFER_NANOS)
                .setJMXManagementEnabled(false)
                // By default sends block once the disk is 90% full, however much room that leaves.
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("tcp", url + "?protocols=CORE");
        configuration.setBrokerInstance(folder.toFile());
        ActiveMQServer starting = ActiveMQServers.newActiveMQServer(configuration, null, new OneUser());
        server = starting;
        starting.start();
        // start() returns normally when the broker has failed.
        if (!starting.isActive()) {
            stop();
            throw new Refusal("Artemis did not start on " + url + "; see logs/broker.log in the home folder.");
        }
    }

    /** Those of docs/broker.xml, so that what we tell users to copy is what the tests run on. */
    private static Configuration documentedSettings() throws Exception {
        try (InputStream fragment = Artemis.class.getResourceAsStream("/broker.xml")) {
            return new FileConfigurationParser().parseMainConfig(fragment);
        }
    }

    public ActiveMQServer server() {
        return requireNonNull(server, "Artemis is stopped");
    }

    public void stop() throws Exception {
        if (server != null) {
            server.stop();
            server = null;
        }
    }

    /** Where the journal is. */
    public Path folder() {
        return folder;
    }

    @Override
    public void close() throws Exception {
        stop();
    }

    public static void logTo(Home home) throws IOException {
        Path file = home.folder("logs").resolve("broker.log");
        FileHandler handler = new FileHandler(file.toString().replace("%", "%%"), 10 << 20, 1, true);
        handler.setFormatter(new SimpleFormatter());
        LOG.setUseParentHandlers(false);
        LOG.addHandler(handler);
        // At INFO the audit loggers write a line for every message.
        LOG.setLevel(Level.WARNING);
    }

    private final class OneUser implements ActiveMQSecurityManager {
        @Override
        public boolean validateUser(@Nullable String user, @Nullable String given) {
            return USER.equals(user)
                    && given != null
                    && MessageDigest.isEqual(given.getBytes(UTF_8), password.getBytes(UTF_8));
        }

        @Override
        public boolean validateUserAndRole(
                @Nullable String user, @Nullable String given, Set<Role> roles, CheckType check) {
            return validateUser(user, given) && roles.stream().anyMatch(check::hasRole);
        }
    }
}
