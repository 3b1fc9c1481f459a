package no.hendelse.bus.bridge;

/** What a broker has made of one message. The reason is for an operator. */
public record Answer(Kind kind, String reason) {
    /** The broker has acknowledged it, and will pass it on. */
    public static final Answer STORED = new Answer(Kind.STORED, "");

    /** Only the first settles the delivery, and only the second uses an attempt. */
    public enum Kind {
        STORED,
        REFUSED,
        LATER,
        BLOCKED
    }

    /** For a message that is too large, not allowed, or has nowhere to go. */
    public static Answer refused(String reason) {
        return new Answer(Kind.REFUSED, reason);
    }

    /** For a broker that is away, or takes nothing for now. It may have stored the message all the same. */
    public static Answer later(String reason) {
        return new Answer(Kind.LATER, reason);
    }

    /** For one {@link Transport.Publisher#routeOf route} that takes nothing for now, such as a full queue. Messages on other routes go on. */
    public static Answer blocked(String reason) {
        return new Answer(Kind.BLOCKED, reason);
    }
}
