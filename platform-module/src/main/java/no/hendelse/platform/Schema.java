package no.hendelse.platform;

/** A PostgreSQL schema that a module owns. Produce one, and its migrations run in each environment before any handler. */
public record Schema(String name) {}
