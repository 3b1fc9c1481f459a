/** Keeps requests that cannot go on yet from holding the server's threads. */
@NullMarked
package no.hendelse.webapp.admission;

import org.jspecify.annotations.NullMarked;
