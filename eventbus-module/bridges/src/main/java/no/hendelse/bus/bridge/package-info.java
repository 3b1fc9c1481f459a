/** Bridges to brokers: a {@link no.hendelse.bus.bridge.Transport} for another broker, and a {@link no.hendelse.bus.bridge.Mapping} for plain JSON. */
@NullMarked
package no.hendelse.bus.bridge;

import org.jspecify.annotations.NullMarked;
