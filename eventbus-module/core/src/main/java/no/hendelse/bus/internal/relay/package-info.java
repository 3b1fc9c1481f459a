@NullMarked
package no.hendelse.bus.internal.relay;

import org.jspecify.annotations.NullMarked;
