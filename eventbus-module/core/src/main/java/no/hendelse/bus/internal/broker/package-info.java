@NullMarked
package no.hendelse.bus.internal.broker;

import org.jspecify.annotations.NullMarked;
