package no.hendelse.bus.artemis;

import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Transport;

/** {@code artemis://host:port,host:port}, for a bridge over JMS. The URL's query holds the parameters of an Artemis URL. */
public final class ArtemisTransport implements Transport {
    @Override
    public String scheme() {
        return "artemis";
    }

    @Override
    public int defaultPort(boolean tls) {
        return 61616;
    }

    @Override
    public void check(BrokerUrl url) {
        JmsSession.factory(url).close();
    }

    @Override
    public Publisher publisher(BrokerUrl url) throws Exception {
        return new JmsPublisher(
                new JmsSession(url), Boolean.parseBoolean(url.properties().get(JmsSession.DIVERTED)));
    }

    @Override
    public Receiver receiver(BrokerUrl url, String queue, String group) throws Exception {
        JmsSession session = new JmsSession(url);
        try {
            return new JmsReceiver(session, queue);
        } catch (Exception e) {
            session.close();
            throw e;
        }
    }

    @Override
    public void stop() {
        ArtemisBroker.endNetworkThreads();
    }
}
