package no.hendelse.bus;

/**
 * One event for one subscriber.
 *
 * @param id the same on every attempt and replay, to deduplicate effects outside the database with
 * @param attempt which attempt this is, from 1
 * @param position the event's place in the one order that all subscribers see, which is the same in a backfill
 * @param backfill whether the event is history, handed over by a backfill or a rebuild
 */
public record Delivery(String id, int attempt, long position, boolean backfill) {}
