package no.hendelse.bus.internal.catalog;

import no.hendelse.bus.Job;

/**
 * A job in which an add-on keeps a message from outside that is not an event yet. The add-on handles the job itself. If
 * the job's record has the components {@code topic}, {@code version} and {@code payload}, the job carries an event.
 * An erasure then removes only what the carried event's own record marks as personal.
 */
public interface Carrier extends Job {}
