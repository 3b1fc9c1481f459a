package no.hendelse.it.engine;

/** How nodes wake each other. */
public enum Mode {
    ARTEMIS,
    POSTGRESQL_ALONE
}
