package no.hendelse.notifications;

import jakarta.inject.Inject;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.BookingCreated;
import no.hendelse.catalog.BookingRejected;
import no.hendelse.catalog.BookingReserved;
import no.hendelse.catalog.DeletionScheduled;
import no.hendelse.catalog.DisputeClosed;
import no.hendelse.catalog.ExportRequested;
import no.hendelse.catalog.InvoiceIssued;
import no.hendelse.catalog.InvoiceOverdue;
import no.hendelse.catalog.MessagePosted;
import no.hendelse.catalog.MfaRequired;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentDisputed;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentRefunded;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.catalog.RefundReversed;
import no.hendelse.catalog.ResourcePublished;
import no.hendelse.catalog.SeasonAllocationComputed;
import no.hendelse.catalog.SubscriptionUpgraded;
import no.hendelse.catalog.Suspense;
import no.hendelse.catalog.UserSignedUp;

/** What each event says, and to whom. No text has a person's name or address, so an erasure need change only the recipient. */
@Subscriber(value = "notifications", concurrency = 2, batch = 50)
class NotificationsSubscriber {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    @Inject
    Notifier notifier;

    @Handles
    void on(BookingCreated event, Envelope envelope) {
        notifier.remember(new Booker(event.bookingId(), event.email(), event.resourceId()), event.bookingId());
        notifier.tellBooker(
                event,
                envelope,
                "We have received your booking",
                "It awaits approval, and will cost " + event.price() + ".");
    }

    /** The club has heard of all its slots at once. This is for when one of them is cancelled. */
    @Handles
    void on(BookingReserved event) {
        notifier.remember(new Booker(event.bookingId(), event.email(), event.resourceId()), event.bookingId());
    }

    @Handles
    void on(BookingApproved event, Envelope envelope) {
        notifier.tellBooker(
                event,
                envelope,
                "Your booking is approved",
                event.billing() == null
                        ? "Please pay " + event.price() + " to confirm it."
                        : "Your organisation gets an invoice for " + event.price() + " when the booking has ended.");
    }

    @Handles
    void on(BookingRejected event, Envelope envelope) {
        notifier.tellBooker(event, envelope, "Your booking was turned down", "You have not been charged.");
    }

    @Handles
    void on(BookingCancelled event, Envelope envelope) {
        notifier.tellBooker(
                event,
                envelope,
                "Your booking is cancelled",
                "Whatever you have paid for it will be refunded, and what is only reserved will be released.");
    }

    @Handles
    void on(PaymentCaptured event, Envelope envelope) {
        if (event.isUnclaimed()) {
            return;
        }
        if (event.paysInFull()) {
            notifier.tellBooker(
                    event,
                    envelope,
                    "We have received your payment",
                    "We received " + event.received() + ". Thank you.");
        } else {
            notifier.tellBooker(
                    event,
                    envelope,
                    "Your payment does not match your booking",
                    "We received " + event.received() + ", but the price is " + event.expected()
                            + ". The booking is not confirmed; please contact us.");
        }
    }

    @Handles
    void on(PaymentFailed event, Envelope envelope) {
        if (event.reason().equals(PaymentFailed.RETURNED)) {
            notifier.tellBooker(
                    event,
                    envelope,
                    "Your booking is not paid",
                    "Your payment was not the price, and has gone back to you. You can start a new payment.");
            return;
        }
        notifier.tellBooker(
                event,
                envelope,
                "Your payment did not go through",
                event.canRetry()
                        ? "You have not been charged. Please try again."
                        : "It has ended, and you have not been charged. If you have not cancelled the booking, you can start a new payment.");
    }

    @Handles
    void on(PaymentRefunded event, Envelope envelope) {
        notifier.tellBooker(event, envelope, "You have been refunded", event.amount() + " is on its way back to you.");
    }

    @Handles
    void on(RefundReversed event, Envelope envelope) {
        notifier.tellBooker(
                event,
                envelope,
                "Your refund did not go through",
                "We could not pay " + event.amount() + " back. Please contact us.");
    }

    @Handles
    void on(PaymentDisputed event, Envelope envelope) {
        if (event.suspense() == Suspense.NONE) {
            notifier.tellTenant(
                    event.tenantId(),
                    envelope,
                    "A payment is disputed",
                    "The booker's bank has taken back " + event.amount() + " for the booking " + event.bookingId()
                            + ", giving the reason " + event.reason()
                            + ". We take that from your payouts, and return it if the dispute is won."
                            + (event.respondBy() == null
                                    ? ""
                                    : " Send us any evidence well before " + TIME.format(event.respondBy()) + "."));
        }
    }

    @Handles
    void on(DisputeClosed event, Envelope envelope) {
        if (event.suspense() == Suspense.NONE) {
            notifier.tellTenant(
                    event.tenantId(),
                    envelope,
                    "A dispute was " + (event.won() ? "won" : "lost"),
                    "The dispute over " + event.amount() + " for the booking " + event.bookingId() + " is decided. "
                            + (event.returned().minor() == 0
                                    ? "The booker keeps the money."
                                    : event.returned() + " comes back to you."));
        }
    }

    @Handles
    void on(PayoutCompleted event, Envelope envelope) {
        notifier.tellTenant(
                event.tenantId(),
                envelope,
                "You have been paid",
                "We have paid you " + event.amount() + ", with the reference " + event.bankReference() + ".");
    }

    @Handles
    void on(InvoiceIssued event, Envelope envelope) {
        notifier.tellSeller(
                event.tenantId(),
                event.copyTo(),
                envelope,
                "Your copy of " + event.title(),
                "We have issued " + event.title() + " in your name, to " + event.buyerName() + ". It is for "
                        + event.amount()
                        + ", of which " + event.vatAmount() + " is VAT"
                        + (event.creditedNumber() == null
                                ? ", and is due on " + event.dueDate() + " with the KID " + event.kid()
                                : ", and corrects invoice " + event.creditedNumber())
                        + ". Keep the document with your accounts: " + event.copyUrl());
    }

    @Handles
    void on(InvoiceOverdue event, Envelope envelope) {
        notifier.tellSeller(
                event.tenantId(),
                event.copyTo(),
                envelope,
                "Invoice " + event.number() + " is overdue",
                event.buyerName() + " has not paid the " + event.due() + " that was due on " + event.dueDate()
                        + ". We send no reminder.");
    }

    @Handles
    void on(ResourcePublished event, Envelope envelope) {
        notifier.tellTenant(
                event.tenantId(), envelope, "Your listing is published", event.title() + " is on the marketplace.");
    }

    @Handles
    void on(SubscriptionUpgraded event, Envelope envelope) {
        Optional.ofNullable(event.contactEmail())
                .ifPresent(email -> notifier.remember(
                        new Contact(Contact.TENANT + event.tenantId(), email, null, envelope.createdAt())));
        notifier.tellTenant(
                event.tenantId(),
                envelope,
                "Your plan is upgraded",
                "You are on " + event.plan() + ", at " + event.price() + " a month.");
    }

    @Handles
    void on(UserSignedUp event, Envelope envelope) {
        notifier.remember(
                new Contact(Contact.USER + event.userId(), event.email(), event.name(), envelope.createdAt()));
        notifier.tell(event.email(), envelope, "Welcome", "Your account is ready.");
    }

    @Handles
    void on(MfaRequired event, Envelope envelope) {
        notifier.tellUser(
                event.userId(),
                envelope,
                "Please confirm that it is you",
                "Log in again to " + event.action() + ". If you did not ask for that, contact us.");
    }

    @Handles
    void on(MessagePosted event, Envelope envelope) {
        notifier.tell(
                event.recipientEmail(),
                envelope,
                "You have a new message",
                "Log in to read it, in the conversation " + event.threadId() + ".");
    }

    /** A club is known by the place of its first slot, which stays the same when another club's address is erased. */
    @Handles
    void on(SeasonAllocationComputed event, Envelope envelope) {
        List<SeasonAllocationComputed.Slot> slots = event.slots();
        IntStream.range(0, slots.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> slots.get(i).email().strip().toLowerCase(Locale.ROOT),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((club, places) -> notifier.store(new Notification(
                        envelope.id() + "." + places.get(0),
                        envelope,
                        null,
                        club,
                        "Your times for the season",
                        places.stream()
                                .map(slots::get)
                                .map(slot -> slot.resourceId() + ": " + TIME.format(slot.start()) + " to "
                                        + TIME.format(slot.end()))
                                .collect(Collectors.joining("\n")))));
    }

    @Handles
    void on(ExportRequested event, Envelope envelope) {
        notifier.tell(
                event.email(),
                envelope,
                "We are collecting your data",
                "We have your request for a copy of your data. Its reference is " + event.requestId() + ".");
    }

    @Handles
    void on(DeletionScheduled event, Envelope envelope) {
        notifier.tell(
                event.email(),
                envelope,
                "Your data will be erased",
                "That happens at " + TIME.format(event.dueAt())
                        + ". To stop it, contact us before then with the reference " + event.requestId() + ".");
    }
}
