@NullMarked
package no.hendelse.bench.peers;

import org.jspecify.annotations.NullMarked;
