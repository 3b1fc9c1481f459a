@NullMarked
package no.hendelse.bus.internal.delivery;

import org.jspecify.annotations.NullMarked;
