@NullMarked
package no.hendelse.bench.bus;

import org.jspecify.annotations.NullMarked;
