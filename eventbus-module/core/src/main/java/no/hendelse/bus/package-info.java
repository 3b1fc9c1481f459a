/**
 * The bus's API. Declare an event with {@link no.hendelse.bus.EventTopic}, fire it as a CDI event inside a
 * transaction, and handle it in a {@link no.hendelse.bus.Subscriber}.
 */
@NullMarked
package no.hendelse.bus;

import org.jspecify.annotations.NullMarked;
