package no.hendelse.it.bridge;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;

/** A transport as a user would write one, for {@code early://host:port/SCHEME}. It acknowledges too early, for {@link CrashTest} to catch. With {@code ?never=true} its receiver acknowledges nothing. */
public final class EarlyTransport implements Transport {
    @Override
    public String scheme() {
        return "early";
    }

    @Override
    public int defaultPort(boolean tls) {
        return 1;
    }

    static Transport real(String scheme) {
        return ServiceLoader.load(Transport.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(found -> found.scheme().equals(scheme))
                .findFirst()
                .orElseThrow();
    }

    private static BrokerUrl realUrl(BrokerUrl url) {
        return new BrokerUrl(
                url.path(),
                false,
                url.servers(),
                "",
                url.user(),
                url.password(),
                Map.of(),
                Optional.empty(),
                Optional.empty());
    }

    /** It calls one wave stored that the broker has not answered within a second. */
    @Override
    public Publisher publisher(BrokerUrl url) throws Exception {
        Publisher real = real(url.path()).publisher(realUrl(url));
        real.check();
        ExecutorService thread = Executors.newSingleThreadExecutor();
        return new Publisher() {
            private boolean hasLied;

            @Override
            public List<Answer> publish(List<Outgoing> messages) throws Exception {
                if (hasLied) {
                    throw new IOException("The broker is away");
                }
                try {
                    return thread.submit(() -> real.publish(messages)).get(1, TimeUnit.SECONDS);
                } catch (TimeoutException e) {
                    hasLied = true;
                    return Collections.nCopies(messages.size(), Answer.STORED);
                }
            }

            @Override
            public void check() {}

            @Override
            public void close() throws Exception {
                thread.shutdownNow();
                real.close();
            }
        };
    }

    @Override
    public Receiver receiver(BrokerUrl url, String source, String group) throws Exception {
        Receiver real = real(url.path()).receiver(realUrl(url), source, group);
        return new Receiver() {
            @Override
            public List<Incoming> receive(Duration patience) throws Exception {
                List<Incoming> messages = real.receive(patience);
                if (!messages.isEmpty() && !url.properties().containsKey("never")) {
                    real.acknowledge();
                }
                return messages;
            }

            @Override
            public void acknowledge() {}

            @Override
            public OptionalLong lag() throws Exception {
                return real.lag();
            }

            @Override
            public void close() throws Exception {
                real.close();
            }
        };
    }
}
