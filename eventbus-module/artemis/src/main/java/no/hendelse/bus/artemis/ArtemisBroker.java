package no.hendelse.bus.artemis;

import static java.util.Objects.requireNonNull;

import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import no.hendelse.bus.internal.bridge.Link;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.spi.Wakeup;
import no.hendelse.bus.support.Setting;
import org.apache.activemq.artemis.core.remoting.impl.netty.SharedEventLoopGroup;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;

/** Connects to the Artemis that {@code hendelse.broker.url} names. */
public final class ArtemisBroker implements Broker {
    private static final Setting URL = Setting.named("broker.url");

    /** How long the broker keeps a silent node's messages from the others. Artemis's own default is a minute. */
    private static final Duration TTL = Duration.ofSeconds(15);

    private @Nullable ActiveMQConnectionFactory connections;

    @Override
    public void configure() {
        ActiveMQConnectionFactory factory;
        try {
            factory = factory(URL.require());
        } catch (IllegalArgumentException e) {
            throw URL.invalid("is neither an Artemis URL such as tcp://localhost:61616, nor none");
        }
        Setting.named("broker.user").find().ifPresent(factory::setUser);
        Setting.named("broker.password").find().ifPresent(factory::setPassword);
        connections = factory;
    }

    static ActiveMQConnectionFactory factory(String url) {
        ActiveMQConnectionFactory factory;
        try {
            factory = new ActiveMQConnectionFactory(url);
        } catch (RuntimeException e) {
            // Without the cause, which quotes the URL and any password in it.
            throw new IllegalArgumentException("Artemis's client does not take its parameters");
        }
        factory.setCacheDestinations(true);
        // Shared threads would outlive the application and pin its class loader, and a host's own client may be using
        // them.
        factory.setUseGlobalPools(false);
        factory.setScheduledThreadPoolMaxSize(1);
        if (!url.contains("connectionTTL=") && !url.contains("clientFailureCheckPeriod=")) {
            factory.setConnectionTTL(TTL.toMillis());
            factory.setClientFailureCheckPeriod(TTL.toMillis() / 3);
        }
        return factory;
    }

    @Override
    public Link connect(String namespace, Consumer<Wakeup> listener, Consumer<Exception> onBreak) {
        return new JmsLink(requireNonNull(connections), namespace, listener, onBreak);
    }

    @Override
    public void close() {
        if (connections != null) {
            connections.close();
            endNetworkThreads();
        }
    }

    /**
     * The client keeps them for ten more seconds, and for good after a broken connection. They belong to the class loader, so
     * they are ended only where that is a WAR's, which is stopping. They load classes as they end, so this waits for them.
     */
    static void endNetworkThreads() {
        ClassLoader war = ArtemisBroker.class.getClassLoader();
        if (war.equals(ClassLoader.getSystemClassLoader())
                || !war.equals(SharedEventLoopGroup.class.getClassLoader())) {
            return;
        }
        SharedEventLoopGroup.forceShutdown();
        Instant deadline = Instant.now().plusSeconds(1);
        try {
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (thread.getName().contains("activemq-client") && war.equals(thread.getContextClassLoader())) {
                    thread.join(Math.max(
                            1, Duration.between(Instant.now(), deadline).toMillis()));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
