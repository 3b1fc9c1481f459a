package no.hendelse.notifications;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.internet.AddressException;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Subscriber;
import org.jspecify.annotations.Nullable;

/** Mails notifications. A mail can go twice, and then has the same Message-ID, by which mail programs show it once. */
@Subscriber(value = "mail", concurrency = 8)
class MailSubscriber {
    /** With no key, so that an address which is refused holds nothing. */
    @EventTopic(name = "notification.mail", producer = "notifications", description = "A job that mails a notification")
    record Send(String notificationId, @Reference @Nullable UUID bookingId) implements Job {}

    @Inject
    EntityManager entities;

    void check(@Observes BusStarting start) {
        MailServer.of(start.environment());
        MailServer.requireApart();
    }

    @Handles(external = true)
    Completion on(Send job) throws MessagingException {
        Notification notification = entities.find(Notification.class, job.notificationId());
        if (notification == null || !notification.awaitsMail()) {
            return () -> {};
        }
        Notification.View view = notification.view();
        MailServer server = MailServer.of(Environment.current())
                .orElseThrow(() -> new IllegalStateException("No mail server is set any more"));
        // The causes quote the address, which the error's masking does not know of.
        try {
            server.send(view.id(), view.recipient(), view.subject(), view.body());
        } catch (AddressException e) {
            throw new PermanentFailure(
                    "The recipient of " + view.id() + " is not an address that can be mailed: " + e.getMessage());
        } catch (SendFailedException e) {
            String answer = String.valueOf(
                            requireNonNullElse(e.getNextException(), e).getMessage())
                    .replaceAll("[^\\s<]+@[^\\s>]+", "the recipient")
                    .strip();
            throw e.getInvalidAddresses() != null && e.getInvalidAddresses().length > 0
                    ? new PermanentFailure("The mail server refuses the recipient: " + answer)
                    : new IllegalStateException("The mail server did not take it: " + answer);
        }
        return () -> entities.createQuery("update Notification n set n.mailedAt = :now where n.id = :id")
                .setParameter("now", Instant.now())
                .setParameter("id", view.id())
                .executeUpdate();
    }
}
