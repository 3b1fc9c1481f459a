package no.hendelse.bus.nats;

import io.nats.client.Options;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Transport;

/** {@code nats://host:port,host:port}. The URL's query holds what {@link Options.Builder#properties} takes. */
public final class NatsTransport implements Transport {
    @Override
    public String scheme() {
        return "nats";
    }

    @Override
    public int defaultPort(boolean tls) {
        return Options.DEFAULT_PORT;
    }

    @Override
    public Publisher publisher(BrokerUrl url) throws Exception {
        return new NatsPublisher(new NatsConnection(url, true));
    }

    @Override
    public Receiver receiver(BrokerUrl url, String stream, String group) throws Exception {
        NatsConnection connection = new NatsConnection(url, false);
        try {
            return new NatsReceiver(connection, stream, group);
        } catch (Exception e) {
            connection.close();
            connection.refuseIfDenied();
            throw e;
        }
    }
}
