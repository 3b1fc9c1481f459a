@NullMarked
package no.hendelse.payments;

import org.jspecify.annotations.NullMarked;
