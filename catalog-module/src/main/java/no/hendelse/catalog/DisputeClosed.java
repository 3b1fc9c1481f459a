package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

/**
 * The bank's decision. A dispute that was lost can be won later, and then has this event again.
 *
 * @param amount what was disputed
 * @param returned what comes back with this decision: all that is left if it was won, and at times a part if it was lost
 * @param returnedInAll the same with what earlier decisions returned, in the minor unit
 */
@EventTopic(name = "payment.dispute.closed", producer = "payments", description = "A chargeback was won or lost")
public record DisputeClosed(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        Provider provider,
        @Reference String disputeId,
        Money amount,
        boolean won,
        Money returned,
        long returnedInAll,
        Suspense suspense)
        implements MoneyEvent {}
