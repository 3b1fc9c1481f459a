package no.hendelse.notifications;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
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
        if (known == null && contact.view().id().startsWith(Contact.USER)) {
            sendWhatHasWaited(contact.view());
        }
    }

    /** Outside events come in any order, so a user may be told something before we know their address. */
    private void sendWhatHasWaited(Contact.View user) {
        List<Notification> waiting = entities.createQuery(
                        "select n from Notification n where lower(n.recipient) = lower(:id) and n.recipient = :id order by n.seq",
                        Notification.class)
                .setParameter("id", user.id())
                .getResultList();
        for (Notification notification : waiting) {
            notification.address(user.email());
            mail(notification);
        }
    }

    void tellBooker(BookingEvent event, Envelope envelope, String subject, String text) {
        // It is missing if an operator has discarded the booking's first event. Failing would hold all the later ones.
        Optional<Booker> booker = Optional.ofNullable(entities.find(Booker.class, event.bookingId()));
        store(new Notification(
                envelope.id(),
                envelope,
                event.bookingId(),
                booker.map(Booker::email).orElse("booking:" + event.bookingId()),
                subject,
                "About your booking"
                        + booker.map(known -> " of " + known.resourceId()).orElse("") + ": " + text));
    }

    void tellUser(String userId, Envelope envelope, String subject, String text) {
        tell(address(Contact.USER + userId).orElse(Contact.USER + userId), envelope, subject, text);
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

    /** One for a person who has been erased is stored too, so that a backfill does not send it if they come back. */
    void store(Notification notification) {
        if (entities.find(Notification.class, notification.view().id()) == null) {
            entities.persist(notification);
            mail(notification);
        }
    }

    private void mail(Notification notification) {
        if (notification.awaitsMail() && MailServer.of(Environment.current()).isPresent()) {
            bus.enqueue(new MailSubscriber.Send(
                    notification.view().id(), notification.view().bookingId()));
        }
    }

    private Optional<String> address(String contactId) {
        return Optional.ofNullable(entities.find(Contact.class, contactId))
                .map(contact -> contact.view().email());
    }
}
