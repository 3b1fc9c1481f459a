package no.hendelse.bus.internal.telemetry;

import java.time.Duration;
import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import org.slf4j.MDC;

/** What the log, the trace and the tally get to know of one attempt, from its claim until it is closed. */
public final class Observation implements AutoCloseable {
    private static final String EVENT_ID = "eventId";
    private static final String SUBSCRIBER = "subscriber";

    private final Tally tally;
    private final Tally.Line line;
    private final Tracing.Attempt span;
    private final long began = System.nanoTime();

    public Observation(Tracing tracing, Tally tally, Envelope envelope, String subscriber, int attempt) {
        this.tally = tally;
        // Each has a name of its own, and would leave a series behind for ever.
        this.line = new Tally.Line(
                envelope.topic(),
                SubscriberModel.isTemporary(subscriber)
                        ? "temporary"
                        : SubscriberModel.isEndpoint(subscriber) ? "webhooks" : subscriber);
        this.span = tracing.attempt(envelope, subscriber, attempt);
        MDC.put(EVENT_ID, envelope.id());
        MDC.put(SUBSCRIBER, subscriber);
    }

    /** It has waited from its event's fire to the claim. That is left out if it has failed or been held, since it would drown the rest. */
    public void delivered(Optional<Duration> waited) {
        tally.add(
                line,
                waited.map(time -> Tally.Figures.timed(time.plusNanos(System.nanoTime() - began)))
                        .orElse(Tally.Figures.DONE));
    }

    public void failed(String error) {
        span.failed(error);
        tally.add(line, Tally.Figures.FAILED);
    }

    @Override
    public void close() {
        MDC.remove(EVENT_ID);
        MDC.remove(SUBSCRIBER);
        span.close();
    }
}
