/** How a lane hears of work that its own node has not just made. */
@NullMarked
package no.hendelse.bus.internal.wakeup;

import org.jspecify.annotations.NullMarked;
