package no.hendelse.bus;

/**
 * A plain CDI event, fired once for each environment before any handler runs there. Observe it to migrate the tables
 * that your handlers write to. An observer that throws stops the deployment.
 */
public record BusStarting(Environment environment) {}
