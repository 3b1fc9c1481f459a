@NullMarked
package no.hendelse.audit;

import org.jspecify.annotations.NullMarked;
