package no.hendelse.ledger;

/** What one tenant is owed in one currency. */
record Account(String tenantId, String currency) {}
