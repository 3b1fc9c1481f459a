@NullMarked
package no.hendelse.bus.internal;

import org.jspecify.annotations.NullMarked;
