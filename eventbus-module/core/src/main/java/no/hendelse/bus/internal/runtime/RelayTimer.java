package no.hendelse.bus.internal.runtime;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.ejb.Schedule;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.inject.Inject;
import java.util.logging.Logger;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.support.DataSources;

/** Starts and stops the bus with the application, and sets the relay going every five seconds. */
@Singleton
@Startup
@TransactionManagement(TransactionManagementType.BEAN)
public class RelayTimer {
    private static final Logger LOG = Logger.getLogger(RelayTimer.class.getName());

    private static final String POOLER =
            ". Behind a pooler that keeps no prepared statements, add prepareThreshold=0 to the database's URL";

    @Inject
    Bus bus;

    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threads;

    @PostConstruct
    void start() {
        try {
            bus.start(threads);
        } catch (RuntimeException e) {
            // The server's own report buries the reason under its wrappers.
            LOG.severe("Hendelse cannot start: " + ErrorText.of(e).summary()
                    + (DataSources.hasState(e, "42P05|26000") ? POOLER : ""));
            throw e;
        }
    }

    /** Only wakes the engines' threads. A tick that blocked would delay the other environment, and one that threw would stall the timer. */
    @Schedule(second = "*/5", minute = "*", hour = "*", persistent = false)
    void tick() {
        bus.tick();
    }

    @PreDestroy
    void stop() {
        bus.stop();
    }
}
