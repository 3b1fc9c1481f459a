package no.hendelse.payments;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A payment as the API shows it. */
record PaymentView(
        UUID id,
        UUID bookingId,
        String provider,
        @Nullable String intentId,
        String state,
        long amount,
        long captured,
        long refunded,
        long disputed,
        String currency,
        @Nullable String capturedCurrency,
        @Nullable String clientSecret,
        @Nullable String redirectUrl,
        @Nullable String refusal,
        Instant createdAt) {}
