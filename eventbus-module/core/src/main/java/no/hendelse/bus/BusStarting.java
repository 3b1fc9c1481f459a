package no.hendelse.bus;

import java.util.List;

/**
 * A plain CDI event, fired once at start before any handler runs. Observe it to migrate the tables that your handlers
 * write to. An observer that throws stops the deployment.
 */
public record BusStarting(List<Environment> environments) {}
