/**
 * Keeps slow senders from holding all of the server's threads. A request stays on one thread from start to end: Liberty
 * can give a request that is suspended and dispatched again another request's query string.
 */
@NullMarked
package no.hendelse.webapp.admission;

import org.jspecify.annotations.NullMarked;
