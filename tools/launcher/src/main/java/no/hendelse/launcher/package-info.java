@NullMarked
package no.hendelse.launcher;

import org.jspecify.annotations.NullMarked;
