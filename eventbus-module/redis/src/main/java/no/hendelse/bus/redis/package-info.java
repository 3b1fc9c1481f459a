/** Bridges to Redis Streams. The bus finds this by itself, and no program needs to call it. */
@NullMarked
package no.hendelse.bus.redis;

import org.jspecify.annotations.NullMarked;
