@NullMarked
package no.hendelse.bus.internal.runtime;

import org.jspecify.annotations.NullMarked;
