/** Tests of producers and subscribers that need no server, database or broker. Start with {@link no.hendelse.bus.testkit.TestBus}. */
@NullMarked
package no.hendelse.bus.testkit;

import org.jspecify.annotations.NullMarked;
