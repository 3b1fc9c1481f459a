/** Dead letters, for an application's own code. */
@NullMarked
package no.hendelse.bus.deadletters;

import org.jspecify.annotations.NullMarked;
