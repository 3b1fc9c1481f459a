package no.hendelse.it.monitoring;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Transport;

/** A broker at {@code memory://localhost} that is away for an export, and gives an import the messages that a test adds. */
public final class MemoryTransport implements Transport {
    static final long LAG = 7;
    static final BlockingQueue<List<Incoming>> READS = new LinkedBlockingQueue<>();

    @Override
    public String scheme() {
        return "memory";
    }

    @Override
    public int defaultPort(boolean tls) {
        return 1;
    }

    @Override
    public Publisher publisher(BrokerUrl url) throws IOException {
        throw new IOException("The broker is away");
    }

    @Override
    public Receiver receiver(BrokerUrl url, String source, String group) {
        return new Receiver() {
            @Override
            public List<Incoming> receive(Duration patience) throws InterruptedException {
                List<Incoming> messages = READS.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
                return messages == null ? List.of() : messages;
            }

            @Override
            public void acknowledge() {}

            @Override
            public OptionalLong lag() {
                return OptionalLong.of(LAG);
            }

            @Override
            public void close() {}
        };
    }
}
