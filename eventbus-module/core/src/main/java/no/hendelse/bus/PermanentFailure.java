package no.hendelse.bus;

import jakarta.ejb.ApplicationException;

/** Thrown by a handler when trying again cannot help. The delivery becomes a dead letter at once. */
@ApplicationException(rollback = true) // Or an enterprise bean's server would log it as a fault.
public class PermanentFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The message is what the operator reads first. */
    public PermanentFailure(String message) {
        super(message);
    }

    /** The message is what the operator reads first. */
    public PermanentFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
