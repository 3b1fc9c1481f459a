@NullMarked
package no.hendelse.bus.internal.run;

import org.jspecify.annotations.NullMarked;
