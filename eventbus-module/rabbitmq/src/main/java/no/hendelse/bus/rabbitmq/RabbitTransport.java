package no.hendelse.bus.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Address;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.TrafficListener;
import java.io.IOException;
import java.util.Optional;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.bridge.Transport;

/** {@code amqp://user:password@host:port/vhost}. The URL's query holds what {@link ConnectionFactory#load(Map, String)} takes. */
public final class RabbitTransport implements Transport {
    private static final int PATIENCE_MILLIS = 5000;
    private static final int HEARTBEAT_SECONDS = 5;
    /** The broker's own default limit. A message above the client's would end every connection that it came on. */
    private static final int LARGEST_MESSAGE = (128 << 20) + 1;

    @Override
    public String scheme() {
        return "amqp";
    }

    @Override
    public int defaultPort(boolean tls) {
        return tls ? 5671 : 5672;
    }

    @Override
    public void check(BrokerUrl url) {
        if (Boolean.parseBoolean(url.properties().get("ssl.enabled"))) {
            throw new IllegalArgumentException(
                    "ssl.enabled makes RabbitMQ's client trust any certificate. Leave it out, and begin the URL with amqps://");
        }
        new ConnectionFactory().load(url.properties(), "");
    }

    @Override
    public Publisher publisher(BrokerUrl url) throws Exception {
        return new RabbitPublisher(connect(url, TrafficListener.NO_OP));
    }

    @Override
    public Receiver receiver(BrokerUrl url, String queue, String group) throws Exception {
        Connection connection = connect(url, TrafficListener.NO_OP);
        try {
            return new RabbitReceiver(url, connection, queue);
        } catch (IOException | RuntimeException e) {
            end(connection);
            refuseIfDenied(e);
            throw e;
        }
    }

    static Connection connect(BrokerUrl url, TrafficListener listener) throws Exception {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setTrafficListener(listener);
        url.user().ifPresent(factory::setUsername);
        url.password().ifPresent(factory::setPassword);
        factory.setVirtualHost(url.path().isEmpty() ? "/" : url.path());
        factory.setConnectionTimeout(PATIENCE_MILLIS);
        factory.setChannelRpcTimeout(2 * PATIENCE_MILLIS);
        factory.setRequestedHeartbeat(HEARTBEAT_SECONDS);
        factory.setMaxInboundMessageBodySize(LARGEST_MESSAGE);
        if (url.tls()) {
            factory.useSslProtocol(url.sslContext());
            factory.enableHostnameVerification();
        }
        factory.load(url.properties(), "");
        // It would go on with new delivery tags and confirms, as if nothing had been lost.
        factory.setAutomaticRecoveryEnabled(false);
        try {
            return factory.newConnection(
                    url.servers().stream().map(Address::parseAddress).toList(), "hendelse");
        } catch (AuthenticationFailureException e) {
            throw new Refusal("RabbitMQ refuses the login", e);
        } catch (IOException e) {
            refuseIfDenied(e);
            throw new IOException("RabbitMQ cannot be reached", e);
        }
    }

    static void refuseIfDenied(Exception failure) {
        if (failure.getCause() instanceof ShutdownSignalException signal) {
            denialIn(signal).ifPresent(reason -> {
                throw new Refusal(reason);
            });
        }
    }

    /** The broker's words, if it has closed a channel or denied a virtual host. It closes the connection when it stops. */
    static Optional<String> denialIn(ShutdownSignalException signal) {
        if (signal.getReason() instanceof AMQP.Connection.Close close && close.getReplyCode() == AMQP.NOT_ALLOWED) {
            return Optional.of("RabbitMQ refuses: " + close.getReplyText());
        }
        return signal.getReason() instanceof AMQP.Channel.Close close
                ? Optional.of("RabbitMQ refuses: " + close.getReplyText())
                : Optional.empty();
    }

    static void end(Connection connection) {
        connection.abort(1000);
    }
}
