/** Bridges: events out to a broker, and in from it. What is particular to each broker is in its own artifact. */
@NullMarked
package no.hendelse.bus.internal.bridge;

import org.jspecify.annotations.NullMarked;
