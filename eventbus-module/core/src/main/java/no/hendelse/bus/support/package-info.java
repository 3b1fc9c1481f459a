/** Plumbing that the library's artifacts share. A host may use it too, and needs none of it to fire or handle events. */
@NullMarked
package no.hendelse.bus.support;

import org.jspecify.annotations.NullMarked;
