@NullMarked
package no.hendelse.bus.internal.errors;

import org.jspecify.annotations.NullMarked;
