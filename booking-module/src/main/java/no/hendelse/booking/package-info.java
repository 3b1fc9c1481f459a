@NullMarked
package no.hendelse.booking;

import org.jspecify.annotations.NullMarked;
