package no.hendelse.bus.internal.outbox;

import java.security.SecureRandom;
import java.util.HexFormat;
import no.hendelse.bus.Environment;

/** Ids that show their environment and begin with the time, which keeps their index compact. */
public final class EventIds {
    private static final SecureRandom RANDOM = new SecureRandom();

    private EventIds() {}

    public static String next(Environment environment) {
        byte[] random = new byte[10];
        RANDOM.nextBytes(random);
        HexFormat hex = HexFormat.of();
        return "evt_" + environment.id() + "_" + hex.toHexDigits(System.currentTimeMillis(), 12)
                + hex.formatHex(random);
    }
}
