package no.hendelse.it.story;

import java.util.List;
import no.hendelse.bus.Environment;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;

/** The broker of a story's bridge, at {@code story://localhost}. The bridges' own tests use the real brokers. */
public final class StoryTransport implements Transport {
    static volatile Witnessed seen;

    @Override
    public String scheme() {
        return "story";
    }

    @Override
    public int defaultPort(boolean tls) {
        return 1;
    }

    @Override
    public Publisher publisher(BrokerUrl url) {
        Witnessed record = seen;
        return new Publisher() {
            @Override
            public List<Answer> publish(List<Outgoing> messages) {
                return messages.stream().map(message -> store(record, message)).toList();
            }

            @Override
            public void check() {}

            @Override
            public void close() {}
        };
    }

    /** The broker is away or full for the first try at a message that a handler would hang on. */
    private static Answer store(Witnessed record, Outgoing message) {
        Environment world = Environment.parse(message.destination()).orElseThrow();
        int n = message.event().data().path("n").asInt();
        if (record.story.troubleOf(Role.BRIDGE, n) == Story.Trouble.HANGS_ONCE
                && record.isFirstCall(Role.BRIDGE, Steps.of(Steps.RARE, "", n, world))) {
            return n % 2 == 0 ? Answer.later("away") : Answer.blocked("full");
        }
        record.sent.get(world).add(n);
        return Answer.STORED;
    }

    @Override
    public Receiver receiver(BrokerUrl url, String source, String group) {
        throw new UnsupportedOperationException("A story's bridge only exports");
    }
}
