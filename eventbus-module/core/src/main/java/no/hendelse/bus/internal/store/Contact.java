package no.hendelse.bus.internal.store;

import java.time.Duration;

/** When this node last heard from one database. A handler that has failed while the database was away uses no attempt. */
public final class Contact {
    /** Several beats of the {@link Pulse}, so that a busy moment is not taken for an outage. */
    private static final long SILENCE = Duration.ofSeconds(4).toNanos();

    private long lastHeard = System.nanoTime();
    private long lastRegained = lastHeard;
    private boolean lost;
    private boolean company;

    synchronized void heard(boolean ofOtherNodes) {
        company = ofOtherNodes;
        long now = System.nanoTime();
        if (!isUp()) {
            lastRegained = now;
        }
        lastHeard = now;
        lost = false;
    }

    synchronized void lost() {
        lost = true;
    }

    synchronized Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastHeard);
    }

    /** Whether other nodes run on the database. */
    public synchronized boolean hasCompany() {
        return company;
    }

    public synchronized boolean isUp() {
        return !lost && System.nanoTime() - lastHeard < SILENCE;
    }

    /** Whether the database has been away, or this node frozen, at any time since that {@link System#nanoTime()}. */
    public synchronized boolean wasLostSince(long start) {
        return !isUp() || lastRegained - start > 0;
    }
}
