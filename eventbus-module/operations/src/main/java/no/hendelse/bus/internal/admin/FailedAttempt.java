package no.hendelse.bus.internal.admin;

import java.time.Instant;

/** What one attempt threw. */
public record FailedAttempt(int attempt, Instant failedAt, String error, String stackTrace) {}
