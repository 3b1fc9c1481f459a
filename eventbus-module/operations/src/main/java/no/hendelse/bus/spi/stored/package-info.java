/** Subscribers that are rows and not classes, for the add-on that sends to endpoints. */
@NullMarked
package no.hendelse.bus.spi.stored;

import org.jspecify.annotations.NullMarked;
