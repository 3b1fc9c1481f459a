package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import no.hendelse.bus.PermanentFailure;

/**
 * Finds the delivery whose handler ends the JVM. A suspect is a delivery that a node began and never finished. A crash
 * counts against every suspect that is running, so a suspect's last chance starts a second apart from any other suspect's
 * start. That is a head start and not a lock, so a suspect that hangs keeps nobody waiting.
 */
final class Suspects {
    private static final int FATAL_STARTS = 3;
    private static final long HEAD_START = Duration.ofSeconds(1).toNanos();

    /** Static, since a crash ends both environments. */
    private static long anyStart = System.nanoTime() - HEAD_START;

    private static long lastChanceStart = anyStart;

    private Suspects() {}

    static synchronized boolean mayStart(Due.Past past) {
        if (past.unfinishedStarts() == 0 || past.unfinishedStarts() >= FATAL_STARTS) {
            return true;
        }
        long now = System.nanoTime();
        boolean isLastChance = past.unfinishedStarts() == FATAL_STARTS - 1;
        if (now - (isLastChance ? anyStart : lastChanceStart) < HEAD_START) {
            return false;
        }
        anyStart = now;
        lastChanceStart = isLastChance ? now : lastChanceStart;
        return true;
    }

    static void requireInnocent(Due.Past past) {
        if (past.unfinishedStarts() >= FATAL_STARTS) {
            throw new PermanentFailure("The server stopped " + FATAL_STARTS + " times in the middle of this delivery."
                    + " Its handler may call System.exit, crash in native code or run out of memory");
        }
    }
}
