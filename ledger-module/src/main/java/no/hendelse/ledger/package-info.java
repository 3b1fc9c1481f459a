@NullMarked
package no.hendelse.ledger;

import org.jspecify.annotations.NullMarked;
