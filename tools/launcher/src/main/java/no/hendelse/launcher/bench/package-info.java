@NullMarked
package no.hendelse.launcher.bench;

import org.jspecify.annotations.NullMarked;
