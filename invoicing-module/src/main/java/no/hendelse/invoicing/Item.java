package no.hendelse.invoicing;

import java.time.Instant;
import java.util.UUID;
import no.hendelse.catalog.Buyer;

/** A booking as a line of a document. The amount includes VAT, and {@code vat} is a {@link Billing#vat()}. */
record Item(UUID bookingId, String resourceId, Instant start, Instant end, long amount, String vat, Buyer buyer) {}
