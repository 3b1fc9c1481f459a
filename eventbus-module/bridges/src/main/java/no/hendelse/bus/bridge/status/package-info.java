@NullMarked
package no.hendelse.bus.bridge.status;

import org.jspecify.annotations.NullMarked;
