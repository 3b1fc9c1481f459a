package no.hendelse.catalog;

import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/**
 * A chargeback. An inquiry moves no money, and has no event until it becomes one.
 *
 * @param amount what the provider has taken back, without its fee. It may differ from what was paid
 * @param reason the provider's code, such as {@code fraudulent}
 * @param respondBy when the provider needs evidence, if it takes any
 */
@EventTopic(name = "payment.disputed", producer = "payments", description = "The booker's bank has taken money back")
public record PaymentDisputed(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        Provider provider,
        @Reference String disputeId,
        Money amount,
        String reason,
        @Nullable Instant respondBy,
        Suspense suspense)
        implements MoneyEvent {}
