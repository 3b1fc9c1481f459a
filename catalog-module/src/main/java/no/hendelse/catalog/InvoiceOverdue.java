package no.hendelse.catalog;

import java.time.LocalDate;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/** It is fired once for an invoice. The seller's mail address is in {@code copyTo}, if it has given one. */
@EventTopic(
        name = "invoice.overdue",
        producer = "invoicing",
        description = "An invoice is past its due date, and not paid")
public record InvoiceOverdue(
        @Key UUID invoiceId,
        @Tenant String tenantId,
        long number,
        String buyerName,
        Money due,
        LocalDate dueDate,
        @Personal @Nullable String copyTo)
        implements DomainEvent {}
