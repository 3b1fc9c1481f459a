@NullMarked
package no.hendelse.bus.internal.catalog;

import org.jspecify.annotations.NullMarked;
