package no.hendelse.notifications;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Personal;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.platform.Schema;

/** Stores notifications, and has them mailed. An event that comes again finds its own and adds nothing. */
@ApplicationScoped
class Notifier {
    @Produces
    static final Schema SCHEMA = new Schema("notifications");

    @Inject
    EntityManager entities;

    @Inject
    EventBus bus;

    void remember(Booker booker, UUID bookingId) {
        if (entities.find(Booker.class, bookingId) == null) {
            entities.persist(booker);
        }
    }

    void remember(Contact contact) {
        Contact known = entities.find(Contact.class, contact.view().id());
        if (known == null || contact.isNewerThan(known)) {
            entities.merge(contact);
        }
    }

    void tellBooker(BookingEvent event, Envelope envelope, String subject, String text) {
        Booker booker = entities.find(Booker.class, event.bookingId());
        if (booker == null) {
            throw new PermanentFailure("There is no address for the booking " + event.bookingId()
                    + ", because its booking.created was never delivered to notifications");
        }
        store(new Notification(
                envelope.id(),
                envelope,
                event.bookingId(),
                booker.email(),
                subject,
                "About your booking of " + booker.resourceId() + ": " + text));
    }

    void tellUser(String userId, Envelope envelope, String subject, String text) {
        tell(
                address(Contact.USER + userId)
                        .orElseThrow(() -> new IllegalStateException(
                                "There is no address for the user " + userId + ", who has not signed up")),
                envelope,
                subject,
                text);
    }

    void tellTenant(String tenantId, Envelope envelope, String subject, String text) {
        tell(
                address(Contact.TENANT + tenantId)
                        .filter(email -> !email.equals(Personal.ERASED))
                        .orElse(Contact.TENANT + tenantId),
                envelope,
                subject,
                text);
    }

    void tell(String recipient, Envelope envelope, String subject, String text) {
        store(new Notification(envelope.id(), envelope, null, recipient.strip(), subject, text));
    }

    void store(Notification notification) {
        Notification.View view = notification.view();
        if (!view.recipient().equals(Personal.ERASED) && entities.find(Notification.class, view.id()) == null) {
            entities.persist(notification);
            if (notification.awaitsMail()
                    && MailServer.of(Environment.current()).isPresent()) {
                bus.enqueue(new MailSubscriber.Send(view.id(), view.bookingId()));
            }
        }
    }

    private Optional<String> address(String contactId) {
        return Optional.ofNullable(entities.find(Contact.class, contactId))
                .map(contact -> contact.view().email());
    }
}
