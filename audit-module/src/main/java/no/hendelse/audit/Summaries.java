package no.hendelse.audit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.catalog.BookingCreated;
import no.hendelse.catalog.BookingRejected;
import no.hendelse.catalog.BookingReserved;
import no.hendelse.catalog.BookingSettled;
import no.hendelse.catalog.DeletionCancelled;
import no.hendelse.catalog.DeletionCompleted;
import no.hendelse.catalog.DeletionScheduled;
import no.hendelse.catalog.DisputeClosed;
import no.hendelse.catalog.ExportRequested;
import no.hendelse.catalog.InvoiceIssued;
import no.hendelse.catalog.InvoiceOverdue;
import no.hendelse.catalog.MessagePosted;
import no.hendelse.catalog.PaymentCreated;
import no.hendelse.catalog.PaymentDisputed;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;
import no.hendelse.catalog.ResourcePublished;
import no.hendelse.catalog.SignicatWebhookReceived;
import no.hendelse.catalog.UserSignedIn;
import no.hendelse.catalog.UserSignedUp;
import no.hendelse.http.Input;
import org.jspecify.annotations.Nullable;

/** The events that the trail keeps, and the line that it has for each. No line has personal data. */
final class Summaries {
    private static final Map<Class<?>, Function<DomainEvent, String>> LINES = Map.ofEntries(
            line(
                    BookingCreated.class,
                    event -> "Booked " + event.resourceId() + " from " + event.start() + " to " + event.end() + " for "
                            + event.price()),
            line(BookingRejected.class, event -> "Booking rejected"),
            line(PaymentCreated.class, event -> "Payment " + event.paymentId() + " of " + event.amount() + " created"),
            line(
                    PaymentIntentCreated.class,
                    event -> "Intent " + event.intentId() + " created at " + Input.lowerCase(event.provider())),
            line(
                    PaymentFailed.class,
                    event -> (event.intentId() == null ? "Payment " + event.paymentId() : "Intent " + event.intentId())
                            + " failed: " + event.reason()),
            line(
                    PaymentDisputed.class,
                    event -> "Dispute " + event.disputeId() + " took " + event.amount() + " back: " + event.reason()),
            line(
                    DisputeClosed.class,
                    event -> "Dispute " + event.disputeId() + " was " + (event.won() ? "won" : "lost") + ", and "
                            + event.returned() + " came back"),
            line(
                    BookingReserved.class,
                    event -> "Reserved " + event.resourceId() + " from " + event.start() + " to " + event.end()
                            + " for the season " + event.seasonId()),
            line(InvoiceIssued.class, event -> "Issued " + event.title() + " for " + event.amount()),
            line(
                    InvoiceOverdue.class,
                    event -> "Invoice " + event.number() + " is overdue, with " + event.due() + " unpaid"),
            line(
                    BookingSettled.class,
                    event -> "The invoice " + event.invoiceId() + (event.paid() ? " is paid" : " is no longer paid")),
            line(UserSignedUp.class, event -> "Signed up" + by(event.method())),
            line(UserSignedIn.class, event -> "Signed in" + by(event.method())),
            line(ResourcePublished.class, event -> "Published on the marketplace"),
            line(MessagePosted.class, event -> "A message was posted"),
            line(
                    SignicatWebhookReceived.class,
                    event -> "Signicat reported " + event.sender() + ":" + event.eventName()),
            line(ExportRequested.class, event -> "A data subject asked for their data"),
            line(DeletionScheduled.class, event -> "An erasure was planned for " + event.dueAt()),
            line(DeletionCancelled.class, event -> "The erasure was cancelled"),
            line(DeletionCompleted.class, event -> "The erasure was carried out"));

    private Summaries() {}

    private static <T extends DomainEvent> Map.Entry<Class<?>, Function<DomainEvent, String>> line(
            Class<T> type, Function<T, String> words) {
        return Map.entry(type, event -> words.apply(type.cast(event)));
    }

    private static String by(@Nullable String method) {
        return method == null ? "" : " by " + method;
    }

    static List<String> topics() {
        return LINES.keySet().stream()
                .map(type -> type.getAnnotation(EventTopic.class).name())
                .toList();
    }

    static String of(DomainEvent event) {
        return requireNonNull(LINES.get(event.getClass())).apply(event);
    }
}
