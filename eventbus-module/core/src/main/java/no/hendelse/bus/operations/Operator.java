package no.hendelse.bus.operations;

import org.jspecify.annotations.Nullable;

/** Who acts, and why. Both go into the {@link OperatorLog}. */
public record Operator(String name, @Nullable String reason) {
    public Operator {
        reason = reason == null || reason.isBlank() ? null : reason.strip();
    }

    String requireReason() {
        if (reason == null) {
            throw new InvalidRequest("reason is needed: say why these events may go unhandled");
        }
        return reason;
    }
}
