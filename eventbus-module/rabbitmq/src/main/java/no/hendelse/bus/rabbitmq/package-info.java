/** Bridges to RabbitMQ. The bus finds this by itself, and no program needs to call it. */
@NullMarked
package no.hendelse.bus.rabbitmq;

import org.jspecify.annotations.NullMarked;
