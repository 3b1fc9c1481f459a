@NullMarked
package no.hendelse.bus.internal.threads;

import org.jspecify.annotations.NullMarked;
