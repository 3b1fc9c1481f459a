@NullMarked
package no.hendelse.bus.internal.store;

import org.jspecify.annotations.NullMarked;
