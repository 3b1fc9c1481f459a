package no.hendelse.bus.internal.intake;

/** Outside data that does not fit its record. The message names the field and quotes no value, so it needs no masking. */
public final class Misfit extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    Misfit(String message) {
        super(message);
    }
}
