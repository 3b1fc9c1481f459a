/** What the test kit shares with the engine, so that the two treat events alike. */
@NullMarked
package no.hendelse.bus.spi.testkit;

import org.jspecify.annotations.NullMarked;
