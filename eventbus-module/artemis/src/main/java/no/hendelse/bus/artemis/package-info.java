/** The client for ActiveMQ Artemis. The bus finds it by itself, and no program needs to call it. */
@NullMarked
package no.hendelse.bus.artemis;

import org.jspecify.annotations.NullMarked;
