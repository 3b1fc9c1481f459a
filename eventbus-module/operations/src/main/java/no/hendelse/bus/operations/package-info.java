/** What an operator sees of the bus and does to it, in the current environment. The caller checks who may. */
@NullMarked
package no.hendelse.bus.operations;

import org.jspecify.annotations.NullMarked;
