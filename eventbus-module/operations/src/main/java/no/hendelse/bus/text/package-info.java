/** Reading text as people type it, and keeping a text secret. */
@NullMarked
package no.hendelse.bus.text;

import org.jspecify.annotations.NullMarked;
