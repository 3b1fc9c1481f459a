package no.hendelse.webapp.login;

import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts each address's failed logins in the last minute. In memory, so that a login works while the database is away. */
@ApplicationScoped
class LoginLimit {
    static final int PER_MINUTE = 10;
    static final Duration WINDOW = Duration.ofMinutes(1);
    private static final int MAX_ADDRESSES = 10_000;

    private record Tries(Instant first, int count) {}

    /** Oldest first. */
    private final Map<String, Tries> failures = new LinkedHashMap<>();

    /** Counts a try before the password is looked at, so that many at once cannot all slip under the limit. */
    synchronized boolean admit(String address, Instant now) {
        Iterator<Tries> oldest = failures.values().iterator();
        while (oldest.hasNext()
                && (!oldest.next().first().plus(WINDOW).isAfter(now) || failures.size() > MAX_ADDRESSES)) {
            oldest.remove();
        }
        Tries tries = failures.getOrDefault(address, new Tries(now, 0));
        if (tries.count() >= PER_MINUTE) {
            return false;
        }
        failures.put(address, new Tries(tries.first(), tries.count() + 1));
        return true;
    }

    /** Takes back a try that was right. */
    synchronized void succeeded(String address) {
        failures.computeIfPresent(address, (key, tries) -> new Tries(tries.first(), tries.count() - 1));
    }
}
