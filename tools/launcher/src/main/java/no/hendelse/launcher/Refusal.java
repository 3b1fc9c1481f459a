package no.hendelse.launcher;

/** Why the launcher cannot go on, in words for the person who ran it. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Refusal(String message) {
        super(message);
    }
}
