package no.hendelse.bus.internal.threads;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;
import no.hendelse.bus.internal.delivery.ErrorText;

/** Logs an outage once when it begins and once when it ends, however many threads run into it. */
public final class Outage {
    private static final Logger LOG = Logger.getLogger(Outage.class.getName());

    private final String what;
    private final AtomicBoolean ongoing = new AtomicBoolean();

    public Outage(String what) {
        this.what = what;
    }

    public void seen(Throwable cause) {
        if (!ongoing.getAndSet(true)) {
            LOG.warning(what + " is failing. Nothing is lost, and the bus keeps trying: "
                    + ErrorText.of(cause).summary());
        }
    }

    public boolean isOngoing() {
        return ongoing.get();
    }

    public void over() {
        if (ongoing.get() && ongoing.getAndSet(false)) {
            LOG.info(what + " works again");
        }
    }
}
