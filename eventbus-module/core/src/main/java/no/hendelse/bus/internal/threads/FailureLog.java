package no.hendelse.bus.internal.threads;

import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Logger;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.support.DataSources;
import org.jspecify.annotations.Nullable;

/** Logs a trouble once when it begins and once when it ends, however often and on however many threads it is met. */
public final class FailureLog {
    private static final Logger LOG = Logger.getLogger(FailureLog.class.getName());
    private static final String OUTAGE = "outage";

    private final String what;
    private final AtomicReference<@Nullable String> ongoing = new AtomicReference<>();

    /** @param what the subject of a sentence, such as {@code The live relay} */
    public FailureLog(String what) {
        this.what = what;
    }

    /** Logs a database outage as a warning, and any other failure as severe, since waiting may not cure it. */
    public void seen(Throwable cause) {
        String kind = cause.getClass().getName();
        if (DataSources.isOutage(cause)) {
            outage(cause);
        } else if (!kind.equals(ongoing.getAndSet(kind))) {
            LOG.severe(what + " has failed, and will be tried again: "
                    + ErrorText.of(cause).stackTrace());
        }
    }

    public void outage(Throwable cause) {
        outage(ErrorText.of(cause).summary());
    }

    public void outage(String reason) {
        if (ongoing.getAndSet(OUTAGE) == null) {
            LOG.warning(what + " is failing. Nothing is lost, and the bus keeps trying: " + reason);
        }
    }

    public boolean isOngoing() {
        return ongoing.get() != null;
    }

    public void over() {
        if (isOngoing() && ongoing.getAndSet(null) != null) {
            LOG.info(what + " works again");
        }
    }
}
