@NullMarked
package no.hendelse.bench;

import org.jspecify.annotations.NullMarked;
