/** What a host asks of the bus, and shows on its console. The artifact {@code hendelse-operations} has the rest of this package. */
@NullMarked
package no.hendelse.bus.operations;

import org.jspecify.annotations.NullMarked;
