package no.hendelse.bus.internal.delivery;

/** What a lane learns from running some deliveries. */
enum Outcome {
    SETTLED,
    /** The delivery is failing, dead or postponed now, and blocks its key. */
    FAILED,
    /** Nothing ran: another node has them, the subscriber is paused, or what the lane read is stale. */
    NOT_TAKEN,
    /** Nothing ran, since the subscriber's rate or breaker allows no attempt yet. */
    TOO_EARLY,
    /** The batch has rolled back. Each of its deliveries is to run singly. */
    SPLIT
}
