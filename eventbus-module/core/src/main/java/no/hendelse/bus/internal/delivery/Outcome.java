package no.hendelse.bus.internal.delivery;

/** What a lane learns from an attempt. */
enum Outcome {
    SETTLED,
    /** A delivery is failing, dead or postponed now, and blocks its key. */
    FAILED,
    /** Nothing ran: another node has the deliveries, the subscriber is paused, or what the lane read is out of date. */
    NOT_TAKEN,
    /** Nothing ran, since the subscriber's open breaker allows no attempt yet, or its handler is not ready. */
    TOO_EARLY,
    /** Nothing ran, since the subscriber's rate allows no attempt yet. */
    AHEAD_OF_RATE,
    /** Several deliveries have failed together, at no attempt. Each is to run alone. */
    SPLIT
}
