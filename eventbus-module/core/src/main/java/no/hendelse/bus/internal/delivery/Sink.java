package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.List;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.internal.catalog.Contents;

/** Where a bridge's deliveries go, many at a time. */
public interface Sink {
    /** The longest that {@link #send} takes. */
    Duration PATIENCE = Duration.ofSeconds(10);

    /** Whether the topic goes out here. The subscriber's other topics have handlers. */
    boolean takes(String topic);

    /** Whether packing the topic calls a channel's mapper, which is the host's code. */
    boolean maps(String topic);

    /** False while the broker is away. It never waits. */
    boolean isReady();

    /** Makes the message. The position is the delivery's own, which is new in a backfill. */
    Outgoing pack(Envelope envelope, Contents contents, long position) throws Exception;

    /** Returns an answer for each, and throws nothing. */
    List<Answer> send(List<Outgoing> messages);
}
