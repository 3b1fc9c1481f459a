package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.function.Supplier;

/** The place in a lane that an attempt runs in. */
interface Worker {
    /** False once it should take no more work. */
    boolean isRunning();

    /** Has the lane begin nothing for this long. */
    void holdOff(Duration time);

    /** Gives the place to a new thread, which begins with the clean-up. For a handler that an interrupt did not end. */
    void replace(Supplier<Outcome> cleanUp);
}
