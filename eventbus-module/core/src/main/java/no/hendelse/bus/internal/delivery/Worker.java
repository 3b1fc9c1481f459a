package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.function.Supplier;
import no.hendelse.bus.internal.state.DeliveryTable;

/** What a {@link Runner} needs from its lane. */
interface Worker {
    DeliveryTable.Claimant claimant();

    /** False once the lane is stopping. */
    boolean isRunning();

    /** Has the lane begin nothing for this long. */
    void holdOff(Duration time);

    /** Counts a batch or a list that has failed as a whole. */
    void groupFailed(Throwable cause);

    /** Gives this thread's place in the lane to a new thread, which runs the clean-up first. For a handler that ignores its interrupt. */
    void replace(Supplier<Outcome> cleanUp);
}
