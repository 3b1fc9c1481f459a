/** Outbound webhooks. An endpoint is a subscriber, so it is paused, replayed and backfilled like any other. */
@NullMarked
package no.hendelse.bus.endpoints;

import org.jspecify.annotations.NullMarked;
