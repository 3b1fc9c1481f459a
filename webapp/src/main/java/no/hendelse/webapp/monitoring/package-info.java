@NullMarked
package no.hendelse.webapp.monitoring;

import org.jspecify.annotations.NullMarked;
