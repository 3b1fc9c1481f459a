package no.hendelse.bus;

/** A plain CDI event, fired on one node when a delivery has died. Observe it to page someone. */
public record DeadLetter(
        Environment environment, String eventId, String topic, String subscriber, int attempts, String error) {}
