@NullMarked
package no.hendelse.bus.internal.outbox;

import org.jspecify.annotations.NullMarked;
