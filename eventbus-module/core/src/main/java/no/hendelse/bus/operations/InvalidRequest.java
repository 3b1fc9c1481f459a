package no.hendelse.bus.operations;

/** What was asked for makes no sense. The message names the field and the cause. */
public final class InvalidRequest extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InvalidRequest(String message) {
        super(message);
    }
}
