@NullMarked
package no.hendelse.bus.internal.intake;

import org.jspecify.annotations.NullMarked;
