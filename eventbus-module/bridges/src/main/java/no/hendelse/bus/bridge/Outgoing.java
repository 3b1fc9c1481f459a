package no.hendelse.bus.bridge;

/**
 * One event on its way to a broker.
 *
 * @param destination the bridge's {@code EXPORT_TO}, with the event's topic filled in
 * @param sendId the same on every attempt and new in a backfill, for a broker that drops repeats
 */
public record Outgoing(String destination, String sendId, CloudEvent event) {}
