package no.hendelse.invoicing;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import java.time.Instant;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** How far a document has come on its way to the buyer. */
@Embeddable
public class Transport {
    enum State {
        /** For someone to download it, since no access point was set when it was issued. */
        WAITING,
        QUEUED,
        /** The access point has it. */
        HANDED_OVER,
        /** The buyer's access point has given a receipt, or an operator has said that the buyer got it another way. */
        DELIVERED,
        FAILED
    }

    @Enumerated(EnumType.STRING)
    @Column(name = "transport")
    private State state = State.WAITING;

    @Column(name = "transport_at")
    private Instant since = Instant.now();

    @Column(name = "transport_error")
    private @Nullable String error;

    private int submissions;

    /** Begins a new submission, and returns its number. */
    int queue() {
        if (state != State.WAITING && state != State.FAILED) {
            throw Problem.conflict("delivery is " + Input.lowerCase(state)
                    + ", and only a document that is waiting or has failed can be sent");
        }
        become(State.QUEUED, null);
        return ++submissions;
    }

    /** Whether news of this submission still counts. A receipt may be followed by a rejection. */
    boolean follows(int submission) {
        return submission == submissions && state != State.FAILED;
    }

    void become(State next, @Nullable String why) {
        since = next == state ? since : Instant.now();
        state = next;
        error = why;
    }

    /** Ends the submission too, so that no later news of it changes the state. */
    void deliveredAnotherWay() {
        become(State.DELIVERED, null);
        submissions++;
    }

    State state() {
        return state;
    }

    @Nullable
    String error() {
        return error;
    }
}
