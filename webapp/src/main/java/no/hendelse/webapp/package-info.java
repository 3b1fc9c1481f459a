@NullMarked
package no.hendelse.webapp;

import org.jspecify.annotations.NullMarked;
