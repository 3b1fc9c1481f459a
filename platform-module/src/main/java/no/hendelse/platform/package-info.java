@NullMarked
package no.hendelse.platform;

import org.jspecify.annotations.NullMarked;
