package no.hendelse.bus.bridge;

/** A broker's no: to a login, a certificate, a message, or a destination that it does not have. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The reason is for an operator. The bus takes the bridge's secrets out of it. */
    public Refusal(String reason) {
        super(reason);
    }

    /** The same, with the client's own words after it. */
    public Refusal(String reason, Throwable cause) {
        super(reason, cause);
    }
}
