package no.hendelse.bus.artemis;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Session;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Refusal;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;

/** A bridge's connection, with one transacted session. */
final class JmsSession implements AutoCloseable {
    /** The bridge's own property in a URL. A client cannot see diverts, so the user must say that one takes the messages. */
    static final String DIVERTED = "diverted";

    private static final int HANDSHAKE_MILLIS = 2000;

    private final ActiveMQConnectionFactory factory;
    private final Connection connection;
    private final Session session;

    JmsSession(BrokerUrl url) throws JMSException {
        factory = factory(url);
        try {
            connection = factory.createConnection(
                    url.user().orElse(null), url.password().orElse(null));
            session = connection.createSession(Session.SESSION_TRANSACTED);
            connection.start();
        } catch (JMSException | RuntimeException e) {
            factory.close();
            if (e instanceof JMSSecurityException) {
                throw new Refusal("Artemis refuses the login", e);
            }
            refuseIfUntrusted(url);
            throw e;
        }
    }

    /** The client only logs why a handshake has failed, so this makes one of its own to find out. */
    private static void refuseIfUntrusted(BrokerUrl url) {
        if (!url.tls() || url.properties().keySet().stream().anyMatch(name -> name.matches("trust.*|verifyHost"))) {
            return;
        }
        URI server = URI.create("tcp://" + url.servers().get(0));
        try (SSLSocket socket = (SSLSocket) url.sslContext().getSocketFactory().createSocket()) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(parameters);
            socket.setSoTimeout(HANDSHAKE_MILLIS);
            socket.connect(new InetSocketAddress(server.getHost(), server.getPort()), HANDSHAKE_MILLIS);
            socket.startHandshake();
        } catch (IOException | GeneralSecurityException e) {
            if (e.getCause() instanceof CertificateException) {
                throw new Refusal("The certificate of Artemis is not accepted", e);
            }
        }
    }

    static ActiveMQConnectionFactory factory(BrokerUrl url) {
        Map<String, String> parameters = new LinkedHashMap<>();
        if (url.tls()) {
            parameters.put("sslEnabled", "true");
        }
        url.trusted().ifPresent(file -> {
            parameters.put("trustStorePath", file.toString());
            parameters.put("trustStoreType", "PEMCA");
        });
        url.keyStore().ifPresent(own -> {
            parameters.put("keyStorePath", own.file().toString());
            parameters.put("keyStorePassword", own.password());
            parameters.put("keyStoreType", "PKCS12");
        });
        parameters.putAll(url.properties());
        parameters.remove(DIVERTED);
        String query = parameters.entrySet().stream()
                .map(one -> one.getKey() + "=" + URLEncoder.encode(one.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        String servers =
                url.servers().stream().map(server -> "tcp://" + server).collect(Collectors.joining(",", "(", ")"));
        return ArtemisBroker.factory(servers + (query.isEmpty() ? "" : "?" + query));
    }

    Session jms() {
        return session;
    }

    /** For the questions that JMS cannot ask. */
    ClientSession core() {
        return ((ActiveMQSession) session).getCoreSession();
    }

    @Override
    public void close() throws JMSException {
        try (factory) {
            connection.close();
        }
    }
}
