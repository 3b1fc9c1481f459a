package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQJMSContext;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager;

/** Artemis on its defaults, so it creates an address or a queue that a client asks for. An address like {@code a.small} refuses more than one message. */
public final class JmsBroker extends TestBroker {
    /** The broker's JVM. The arguments are its acceptors. */
    public static void main(String[] arguments) throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .setJournalType(JournalType.NIO)
                // So that the tests do not depend on how full this machine's disk is.
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("plain", arguments[0])
                .addAcceptorConfiguration("tls", arguments[1]);
        configuration.putSecurityRoles(
                "#", Set.of(new Role(USER, true, true, true, true, true, true, true, true, true, true, true, true)));
        configuration.putSecurityRoles(
                "forbidden",
                Set.of(new Role(USER, false, true, true, true, true, true, true, true, true, true, true, true)));
        configuration.addAddressSetting(
                "*.small",
                new AddressSettings()
                        .setAddressFullMessagePolicy(AddressFullMessagePolicy.FAIL)
                        .setMaxSizeMessages(1));
        ActiveMQServers.newActiveMQServer(configuration, null, new ActiveMQSecurityManager() {
                    @Override
                    public boolean validateUser(String user, String password) {
                        return USER.equals(user) && PASSWORD.equals(password);
                    }

                    @Override
                    public boolean validateUserAndRole(String user, String password, Set<Role> roles, CheckType check) {
                        return validateUser(user, password) && roles.stream().anyMatch(check::hasRole);
                    }
                })
                .start();
        // Until the test's JVM has gone.
        System.in.transferTo(OutputStream.nullOutputStream());
        System.exit(0);
    }

    @Override
    String scheme() {
        return "artemis";
    }

    @Override
    String prefix() {
        return "cloudEvents_";
    }

    @Override
    ProcessHandle launch() throws Exception {
        String plain = "tcp://127.0.0.1:" + port + "?protocols=CORE";
        String tls = "tcp://127.0.0.1:%d?protocols=CORE&sslEnabled=true&keyStorePath=%s&keyStorePassword=%s"
                .formatted(tlsPort, URLEncoder.encode(Localhost.STORE.toString(), UTF_8), Localhost.STORE_PASSWORD);
        return run(Jvm.running(JmsBroker.class, List.of(), plain, tls), this::connect);
    }

    JMSContext connect() {
        return new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port)
                .createContext(USER, PASSWORD, JMSContext.SESSION_TRANSACTED);
    }

    /** A topic, and a durable subscription whose queue has the same name. */
    @Override
    void create(String name) throws Exception {
        try (JMSContext jms = connect()) {
            ((ActiveMQSession) ((ActiveMQJMSContext) jms).getSession())
                    .getCoreSession()
                    .createQueue(QueueConfiguration.of(name)
                            .setRoutingType(RoutingType.MULTICAST)
                            .setAutoCreateAddress(true));
        }
    }

    @Override
    String withhold(String name) {
        return "The JMS topic " + name + " has no subscription";
    }

    @Override
    void send(String name, List<Plain> messages) throws Exception {
        try (JMSContext jms = connect()) {
            for (Plain message : messages) {
                Message sent = message.isBinary() ? jms.createBytesMessage() : jms.createTextMessage(message.body());
                if (sent instanceof BytesMessage binary) {
                    binary.writeBytes(message.bytes());
                }
                message.headers().forEach((header, value) -> {
                    // JMS allows no hyphen in a name, and no bytes as a value. Artemis's other protocols can send
                    // bytes.
                    ICoreMessage core = ((ActiveMQMessage) sent).getCoreMessage();
                    core.putObjectProperty(
                            header.replace('-', '_'), message.isBinary() ? value.getBytes(message.charset()) : value);
                });
                jms.createProducer().send(jms.createTopic(name), sent);
            }
            jms.commit();
        }
    }

    @Override
    List<Plain> take(String name) throws Exception {
        try (JMSContext jms = connect();
                JMSConsumer consumer = jms.createConsumer(jms.createQueue(name + "::" + name))) {
            List<Plain> messages = new ArrayList<>();
            for (Message next = consumer.receiveNoWait(); next != null; next = consumer.receiveNoWait()) {
                messages.add(Plain.of(next.getBody(String.class)));
            }
            jms.commit();
            return messages;
        }
    }

    @Override
    void trim(String name) throws Exception {
        take(name);
    }
}
