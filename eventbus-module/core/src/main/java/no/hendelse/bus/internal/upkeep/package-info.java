/** What a node does on each tick of the timer. */
@NullMarked
package no.hendelse.bus.internal.upkeep;

import org.jspecify.annotations.NullMarked;
