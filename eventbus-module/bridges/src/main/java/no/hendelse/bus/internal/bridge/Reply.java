package no.hendelse.bus.internal.bridge;

import java.time.Duration;
import no.hendelse.bus.bridge.Answer;

/**
 * What has become of one message.
 *
 * @param rest how long its delivery waits, if it was neither stored nor refused
 */
record Reply(Answer answer, Duration rest) {
    Reply(Answer answer) {
        this(answer, Duration.ZERO);
    }

    boolean is(Answer.Kind kind) {
        return answer.kind() == kind;
    }
}
