@NullMarked
package no.hendelse.bus.internal.state;

import org.jspecify.annotations.NullMarked;
