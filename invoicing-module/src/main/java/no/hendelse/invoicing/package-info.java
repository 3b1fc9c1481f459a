@NullMarked
package no.hendelse.invoicing;

import org.jspecify.annotations.NullMarked;
