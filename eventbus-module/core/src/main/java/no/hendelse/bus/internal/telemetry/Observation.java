package no.hendelse.bus.internal.telemetry;

import java.time.Duration;
import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import org.slf4j.MDC;

/** Reports one attempt to the log, the trace and the {@link Tally}, from the attempt's claim until {@link #close}. */
public final class Observation implements AutoCloseable {
    private static final String EVENT_ID = "eventId";
    private static final String SUBSCRIBER = "subscriber";

    private final Tally tally;
    private final Tally.Line line;
    private final Tracing.Attempt span;
    private final String eventId;
    private final String subscriber;

    public Observation(Tracing tracing, Tally tally, Envelope envelope, SubscriberModel subscriber, int attempt) {
        this.tally = tally;
        this.line = new Tally.Line(envelope.topic(), subscriber.countedAs());
        this.span = tracing.attempt(envelope, subscriber.name(), attempt);
        this.eventId = envelope.id();
        this.subscriber = subscriber.name();
    }

    /** Makes this the attempt that the thread's log lines and spans belong to, until the result is run. */
    public Runnable enter() {
        MDC.put(EVENT_ID, eventId);
        MDC.put(SUBSCRIBER, subscriber);
        Runnable leave = span.makeCurrent();
        return () -> {
            leave.run();
            MDC.remove(EVENT_ID);
            MDC.remove(SUBSCRIBER);
        };
    }

    /** Pass no latency for a delivery that has failed or been held before, since its long wait would distort the average. */
    public void delivered(Optional<Duration> latency) {
        latency.ifPresentOrElse(took -> tally.timed(line, subscriber, took), () -> tally.add(line, Tally.Figures.DONE));
    }

    public void failed(String error) {
        span.failed(error);
        tally.add(line, Tally.Figures.FAILED);
    }

    @Override
    public void close() {
        span.close();
    }
}
