package no.hendelse.bus.operations;

import org.jspecify.annotations.Nullable;

/**
 * Who acts, and why. Both go into the {@link OperatorLog}.
 *
 * @param ticket set by the console, which finds the action's entry by it
 */
public record Operator(
        String name, @Nullable String reason, @Nullable String ticket) {
    public Operator {
        reason = reason == null || reason.isBlank() ? null : reason.strip();
    }

    public Operator(String name, @Nullable String reason) {
        this(name, reason, null);
    }

    public String requireReason() {
        if (reason == null) {
            throw new InvalidRequest("reason is needed: say why these events may go unhandled");
        }
        return reason;
    }
}
