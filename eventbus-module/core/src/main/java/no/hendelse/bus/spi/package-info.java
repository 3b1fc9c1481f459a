/** What the library's add-ons plug into: a broker's client, and subscribers that are rows and not classes. */
@NullMarked
package no.hendelse.bus.spi;

import org.jspecify.annotations.NullMarked;
