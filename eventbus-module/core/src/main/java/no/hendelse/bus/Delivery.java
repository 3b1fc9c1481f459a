package no.hendelse.bus;

/**
 * One event for one subscriber.
 *
 * @param id the same on every attempt and replay, to deduplicate effects outside the database with
 * @param attempt which attempt this is, from 1
 */
public record Delivery(String id, int attempt) {}
