package no.hendelse.notifications;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Personal;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.platform.Schema;
import org.jspecify.annotations.Nullable;

/** Stores notifications, and has them mailed. An event that comes again finds its own and adds nothing. */
@ApplicationScoped
class Notifier {
    @Produces
    static final Schema SCHEMA = new Schema("notifications");

    /** How many of a tenant's last notifications may have overtaken its address. It is what two of the subscriber's batches hold. */
    private static final int MOST_OVERTAKING = 100;

    private static final String LOCK_TO_ADD = "select pg_advisory_xact_lock(hashtext('contact'), hashtext(?1))";

    /** Shared, or two batches for the same tenants would deadlock. */
    private static final String LOCK_TO_READ = "select pg_advisory_xact_lock_shared(hashtext('contact'), hashtext(?1))";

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
        Contact known = findOrLock(contact.view().id(), LOCK_TO_ADD);
        if (known == null || contact.isNewerThan(known)) {
            entities.merge(contact);
        }
        if (known == null) {
            sendWhatHasWaited(contact);
        }
    }

    /** A contact that is missing is locked, so that it cannot come while a notification is stored to wait for it. */
    private @Nullable Contact findOrLock(String id, String lock) {
        Contact known = entities.find(Contact.class, id);
        if (known != null) {
            return known;
        }
        entities.createNativeQuery(lock).setParameter(1, id).getResultList();
        return entities.find(Contact.class, id);
    }

    /**
     * Events with different keys are handled in any order, so someone may be told something before we know their address.
     * A tenant gets only what was stored after it gave its address, and not the news of earlier years.
     */
    private void sendWhatHasWaited(Contact contact) {
        String id = contact.view().id();
        boolean isUser = id.startsWith(Contact.USER);
        List<Notification> waiting = entities
                .createQuery(
                        "select n from Notification n where lower(n.recipient) = lower(:id) order by n.seq desc",
                        Notification.class)
                .setParameter("id", id)
                .setMaxResults(isUser ? Integer.MAX_VALUE : MOST_OVERTAKING)
                .getResultList()
                .stream()
                .filter(notification -> notification.view().recipient().equals(id))
                .filter(notification -> isUser || !notification.createdAt().isBefore(contact.asOf()))
                .sorted(Comparator.comparing(Notification::createdAt))
                .toList();
        for (Notification notification : waiting) {
            notification.address(contact.view().email());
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

    /** A tenant that has given no address for its invoices is told at its usual one. */
    void tellSeller(String tenantId, @Nullable String email, Envelope envelope, String subject, String text) {
        if (email == null || email.equals(Personal.ERASED)) {
            tellTenant(tenantId, envelope, subject, text);
        } else {
            tell(email, envelope, subject, text);
        }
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
        return Optional.ofNullable(findOrLock(contactId, LOCK_TO_READ))
                .map(contact -> contact.view().email());
    }
}
