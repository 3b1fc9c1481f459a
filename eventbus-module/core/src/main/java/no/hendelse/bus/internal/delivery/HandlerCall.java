package no.hendelse.bus.internal.delivery;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.logging.Logger;
import no.hendelse.bus.Completion;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.errors.AttemptFailed;
import no.hendelse.bus.internal.outbox.Cause;
import org.jspecify.annotations.Nullable;

/**
 * One call of a handler, with its context restored and its event as the cause of what it fires. Both stay until the call is
 * closed, since a completion, or a JPA callback in the commit, needs them too. The test kit uses this class as well.
 */
public final class HandlerCall implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(HandlerCall.class.getName());
    private static final String NO_CAUSE =
            "An event was fired in a handler that takes a list, so its cause is unknown. Fire it inside Received.asCause";

    private final Catalog catalog;
    private final List<Handed> events;
    private final Handler handler;
    private final Runnable endCause;
    private final Runnable endCall;
    private AutoCloseable context = () -> {};

    public HandlerCall(Catalog catalog, List<Handed> events) {
        this.catalog = catalog;
        this.events = events;
        this.handler = events.get(0).handler();
        this.endCall = Cause.beginCall(
                events.stream().map(event -> event.envelope().id()).toList());
        this.endCause = events.size() == 1 ? events.get(0).enter() : Cause.refuse(NO_CAUSE);
    }

    /** Returns what an external handler has left to do in the transaction that settles its deliveries. */
    public Optional<Completion> run() throws Exception {
        if (handler.takes() != Handler.Takes.MIXED_LIST) {
            context = catalog.restoreContext(events.get(0).contents());
        }
        Optional<Completion> rest =
                Optional.ofNullable(withRulesForFires(() -> handler.body().call(events)));
        Optional<Throwable> failure =
                events.stream().flatMap(event -> event.failure().stream()).findFirst();
        if (failure.isPresent() && !handler.external()) {
            throw new AttemptFailed(failure.get());
        }
        return rest.map(completion -> () -> withRulesForFires(() -> {
            completion.run();
            return null;
        }));
    }

    /** A list handler must name the cause also in a list of one. Otherwise its mistake would show only under load. */
    private @Nullable Completion withRulesForFires(Callable<@Nullable Completion> work) throws Exception {
        Runnable outer = handler.takes() == Handler.Takes.ONE ? () -> {} : Cause.refuse(NO_CAUSE);
        try (AutoCloseable unusedRule = outer::run) {
            return work.call();
        }
    }

    /** The handler's work is done, so a failure here must not count against the attempt. */
    @Override
    public void close() {
        try (AutoCloseable unusedCall = endCall::run;
                AutoCloseable unusedCause = endCause::run) {
            context.close();
        } catch (Exception e) {
            LOG.warning("Closing the context of " + events.get(0).envelope().id() + " failed with "
                    + e.getClass().getName());
        }
    }
}
