/** The console's back end. It is no API: it changes with the console. */
@NullMarked
package no.hendelse.bus.internal.admin;

import org.jspecify.annotations.NullMarked;
