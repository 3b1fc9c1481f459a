/** Metrics for Prometheus, and a readiness check. */
@NullMarked
package no.hendelse.monitoring;

import org.jspecify.annotations.NullMarked;
