package no.hendelse.payments;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/** The concerns that hold for one payment, each with its start. They are stored, so that the overview need not read every payment. */
final class Concerns {

    /** No query for what has begun by now finds it. */
    private static final Instant DISMISSED = Instant.parse("9999-01-01T00:00:00Z");

    private final Payment payment;
    private final Map<Concern, Instant> since;

    Concerns(Payment payment, Map<Concern, Instant> since) {
        this.payment = payment;
        this.since = since;
    }

    void review() {
        for (Concern concern : Concern.values()) {
            if (!concern.holdsFor(payment)) {
                since.remove(concern);
            } else if (!since.containsKey(concern)) {
                since.put(concern, Instant.now().truncatedTo(ChronoUnit.MICROS));
            }
        }
    }

    /** Until it has ended and begins anew. */
    void dismiss(Concern concern) {
        if (since.containsKey(concern)) {
            since.put(concern, DISMISSED);
        }
    }

    boolean shows(Concern concern) {
        return since.getOrDefault(concern, DISMISSED).isBefore(DISMISSED);
    }
}
