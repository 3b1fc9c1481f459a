package no.hendelse.bus.spi;

import java.time.Instant;
import java.util.List;

/**
 * Says that subscribers may have work. It may be lost, repeated or early, since only the table says what the work is.
 *
 * @param position the position of the first delivery that the wake-up is about
 * @param notBefore when the wake-up should arrive
 */
public record Wakeup(Kind kind, String topic, long position, List<String> subscribers, Instant notBefore) {
    public enum Kind {
        DELIVERY,
        /** The delivery has died, and the alarm is to be raised. */
        DEAD
    }

    /** For deliveries that are due. */
    public static Wakeup now(String topic, long position, List<String> subscribers) {
        return new Wakeup(Kind.DELIVERY, topic, position, subscribers, Instant.EPOCH);
    }

    /** Whether the wake-up is about deliveries that are due. */
    public boolean isNow() {
        return kind == Kind.DELIVERY && notBefore.equals(Instant.EPOCH);
    }
}
