/** Bridges to NATS JetStream. The bus finds this by itself, and no program needs to call it. */
@NullMarked
package no.hendelse.bus.nats;

import org.jspecify.annotations.NullMarked;
