/** Bridges to Kafka. The bus finds this by itself, and no program needs to call it. */
@NullMarked
package no.hendelse.bus.kafka;

import org.jspecify.annotations.NullMarked;
