@NullMarked
package no.hendelse.bus.internal.telemetry;

import org.jspecify.annotations.NullMarked;
