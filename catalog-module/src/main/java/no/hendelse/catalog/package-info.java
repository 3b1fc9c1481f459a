/** The events of the monolith, and the values in them. */
@NullMarked
package no.hendelse.catalog;

import org.jspecify.annotations.NullMarked;
