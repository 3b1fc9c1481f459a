package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.Carrier;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.errors.AttemptFailed;
import no.hendelse.bus.internal.outbox.Cause;
import org.jspecify.annotations.Nullable;

/** One delivery in the hands of its handler, and what the handler has said about it. */
public final class Handed implements Handler.Input {
    private final Due due;
    private final Handler handler;
    private final Supplier<Contents> stored;
    private final Supplier<Runnable> observed;
    private volatile @Nullable Contents contents;
    private volatile @Nullable Object event;
    private volatile @Nullable Throwable failure;
    private volatile @Nullable Duration putOff;
    private @Nullable Masking masking;

    /**
     * @param stored reads the event as it is stored now
     * @param observed makes the delivery the current one for the log and the trace, and returns what undoes that
     */
    public Handed(Due due, Handler handler, Supplier<Contents> stored, Supplier<Runnable> observed) {
        this.due = due;
        this.handler = handler;
        this.stored = stored;
        this.observed = observed;
        this.contents = due.payload() == null ? null : new Contents(due.payload(), due.context());
    }

    @Override
    public Contents contents() {
        Contents known = Objects.requireNonNullElseGet(contents, stored);
        contents = known;
        return known;
    }

    @Override
    public Object event() {
        Object known = Objects.requireNonNullElseGet(event, () -> {
            DomainEvent read =
                    handler.topic().read(contents().payload(), envelope().version());
            return AttemptFailed.unchecked(() -> handler.shape().mapping().apply(read));
        });
        event = known;
        return known;
    }

    @Override
    public Envelope envelope() {
        return due.envelope();
    }

    @Override
    public Delivery delivery() {
        return due.delivery();
    }

    @Override
    public long position() {
        return due.position();
    }

    @Override
    public void asCause(Runnable work) {
        Runnable leave = enter();
        try {
            work.run();
        } finally {
            leave.run();
        }
    }

    /** Makes the event the current one for fires, the log and the trace, until the result is run. */
    Runnable enter() {
        // An external handler may have erased its own event, and what the handler fires afterwards must not bring the
        // context back.
        boolean mayHaveChanged = handler.external() && due.context() != null;
        Runnable outer = Cause.enter(
                () -> new Cause(envelope(), mayHaveChanged ? stored.get().context() : due.context()));
        Runnable leave = observed.get();
        return () -> {
            leave.run();
            outer.run();
        };
    }

    @Override
    public void fail(Throwable cause) {
        failure = requireNonNull(cause);
    }

    @Override
    public void putOff(Duration time) {
        putOff = time;
    }

    Optional<Duration> putOffFor() {
        return Optional.ofNullable(putOff);
    }

    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    boolean isDone() {
        return failure == null && putOff == null;
    }

    /** Hides the event's personal data in an error's text. The error about an event that was never read quotes none. */
    String mask(Catalog catalog, String text) {
        Contents given = contents;
        // A carrier's handler masks its own errors, since only it knows what in the message is personal.
        if (masking == null
                && given != null
                && !Carrier.class.isAssignableFrom(handler.topic().type())) {
            masking = catalog.masking(envelope(), given);
        }
        return masking == null ? text : masking.text(text);
    }

    /** Frees a large payload's memory, once a batch has gone on to its next delivery. */
    void forgetContents() {
        contents = null;
        event = null;
    }

    Handler handler() {
        return handler;
    }
}
